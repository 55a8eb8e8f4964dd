using System;
using System.Runtime.InteropServices;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Geometry in its own space. Vertices are three floats each.</summary>
    public sealed class Shape : Handle
    {
        internal Shape(Status status, IntPtr made) : base(sf_shape_destroy)
        {
            Check(status);
            pointer = made;
        }

        public static Shape Mesh(float[] vertices, uint[] indices, uint[] materials = null)
        {
            if (vertices.Length % 3 != 0 || (materials != null && materials.Length != indices.Length / 3))
                throw new ArgumentException("a mesh needs three floats a vertex, and one material a triangle or none");
            return new Shape(sf_shape_create_mesh(vertices, (uint)vertices.Length / 3, indices, (uint)indices.Length,
                                                  materials, out IntPtr made), made);
        }

        public static Shape HeightField(float[] heights, int columns, double cellSize) =>
            HeightField(heights, columns, cellSize, cellSize);

        /// <summary>A height field with oblong cells. A cell whose byte in `holes` is not 0 is left out.</summary>
        public static Shape HeightField(float[] heights, int columns, double cellX, double cellZ, byte[] holes = null)
        {
            if (columns <= 0 || heights.Length % columns != 0)
                throw new ArgumentException("the heights are not a whole number of rows");
            int rows = heights.Length / columns;
            if (holes != null && holes.Length != (columns - 1) * (rows - 1))
                throw new ArgumentException("there must be one hole flag for each cell");
            return new Shape(sf_shape_create_height_grid(heights, (uint)columns, (uint)rows, cellX, cellZ, holes,
                                                         out IntPtr made), made);
        }

        public static Shape Box(Vec3 halfExtents) =>
            new Shape(sf_shape_create_box(ref halfExtents, out IntPtr made), made);
        public static Shape Sphere(double radius) => new Shape(sf_shape_create_sphere(radius, out IntPtr made), made);
        public static Shape Capsule(double radius, double height) =>
            new Shape(sf_shape_create_capsule(radius, height, out IntPtr made), made);
        public static Shape Cylinder(double radius, double height) =>
            new Shape(sf_shape_create_cylinder(radius, height, out IntPtr made), made);
        public static Shape Plane() => new Shape(sf_shape_create_plane(out IntPtr made), made);
        public static Shape ConvexHull(float[] points) =>
            new Shape(sf_shape_create_convex_hull(points, (uint)points.Length / 3, out IntPtr made), made);

        public int TriangleCount => (int)sf_shape_triangle_count(pointer);
        /// <summary>The number of triangles that were dropped because they had no area.</summary>
        public int DroppedTriangles => (int)sf_shape_dropped_triangles(pointer);

        /// <summary>Nine floats for each triangle, for drawing.</summary>
        public float[] Triangles()
        {
            var corners = new float[9 * TriangleCount];
            Check(sf_shape_triangles(pointer, corners, (uint)TriangleCount));
            return corners;
        }
    }

    /// <summary>Receives geometry from a collision callback. It is valid only during that call.</summary>
    public struct Gatherer
    {
        internal IntPtr pointer;

        /// <summary>These three say what the query wants. Begin applies the same filter, so they only save
        /// work.</summary>
        public bool WantsTriggers => sf_gatherer_wants_triggers(pointer) != 0;
        public bool WantsMovers => sf_gatherer_wants_movers(pointer) != 0;
        public uint WantedCollider => sf_gatherer_wanted_collider(pointer);

        /// <summary>If this returns true, give the collider's geometry next, in its own space.</summary>
        public bool Begin(ColliderInfo collider)
        {
            CheckInCallback(sf_gatherer_begin(pointer, ref collider, out int wanted));
            return wanted != 0;
        }

        public void Shape(Shape shape) => CheckInCallback(sf_gatherer_shape(pointer, shape.pointer));
        public void Box(Pose3 pose, Vec3 halfExtents) =>
            CheckInCallback(sf_gatherer_box(pointer, ref pose, ref halfExtents));
        public void Capsule(Vec3 endA, Vec3 endB, double radius) =>
            CheckInCallback(sf_gatherer_capsule(pointer, ref endA, ref endB, radius));
        public void Cylinder(Vec3 endA, Vec3 endB, double radius) =>
            CheckInCallback(sf_gatherer_cylinder(pointer, ref endA, ref endB, radius));
        /// <summary>Marks the space behind all the planes as solid. Give its faces as triangles too.</summary>
        public void Solid(Plane3[] planes) => CheckInCallback(sf_gatherer_solid(pointer, planes, (uint)planes.Length));
        /// <summary>Nine floats a triangle.</summary>
        public void Triangles(float[] corners, uint firstIndex = 0, uint material = 0) =>
            CheckInCallback(sf_gatherer_triangles(pointer, corners, (uint)corners.Length / 9, firstIndex, material));
    }

    public sealed class World : Handle
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void GatherCall(IntPtr user, ref Bounds3 box, IntPtr gatherer);

        static readonly GatherCall gatherCall = Gather;
        GCHandle source;
        SourceFlags sourceFlags;
        Bounds3? sourceBounds;

        public World() : base(sf_world_destroy) => Check(sf_world_create(out pointer));

        /// <summary>A copy that shares the shapes and the source, and has its own poses.</summary>
        public World(World original) : base(sf_world_destroy)
        {
            Check(sf_world_copy(original.pointer, out pointer));
            // The copy needs a handle of its own to the delegate, because the original may be disposed of first.
            if (original.source.IsAllocated)
                SetSource((Action<Bounds3, Gatherer>)original.source.Target, original.sourceFlags, original.sourceBounds);
        }

        /// <returns>The collider's id.</returns>
        public uint Add(Shape shape, ColliderInfo? collider = null)
        {
            ColliderInfo given = collider ?? ColliderInfo.Default;
            Check(sf_world_add(pointer, shape.pointer, ref given, out uint id));
            return id;
        }

        public uint AddBox(Vec3 min, Vec3 max, ColliderInfo? collider = null)
        {
            ColliderInfo given = collider ?? ColliderInfo.Default;
            Check(sf_world_add_box(pointer, ref min, ref max, ref given, out uint id));
            return id;
        }

        public ColliderInfo Collider(uint id)
        {
            var collider = new ColliderInfo { Size = ColliderInfo.NativeSize };
            Check(sf_world_collider(pointer, id, ref collider));
            return collider;
        }

        /// <summary>A new handle to a collider's shape, for the caller to dispose of.</summary>
        public Shape ShapeOf(uint id) => new Shape(sf_world_shape(pointer, id, out IntPtr made), made);

        /// <summary>The ids of all colliders, in rising order.</summary>
        public uint[] Ids()
        {
            var ids = new uint[sf_world_ids(pointer, null, 0)];
            sf_world_ids(pointer, ids, (uint)ids.Length);
            return ids;
        }

        /// <summary>The bounds of all solid geometry. It throws if they are not known.</summary>
        public Bounds3 Bounds()
        {
            var bounds = new Bounds3();
            Check(sf_world_bounds(pointer, ref bounds));
            return bounds;
        }

        public void Remove(uint id) => Check(sf_world_remove(Idle, id));
        /// <summary>Brings every mover to rest. Call it at the start of a tick, before the moves.</summary>
        public void BeginTick() => Check(sf_world_begin_tick(pointer));
        public void Move(uint id, Pose3 to) => Move(id, Collider(id).Pose, to);
        public void Move(uint id, Pose3 from, Pose3 to) => Check(sf_world_move(pointer, id, ref from, ref to));
        public void Teleport(uint id, Pose3 pose) => Check(sf_world_teleport(pointer, id, ref pose));
        public byte[] WriteMovers() => Written(sf_world_write_movers, pointer);
        public void ReadMovers(byte[] bytes) => Check(sf_world_read_movers(pointer, bytes, (uint)bytes.Length));

        public Hit Ray(Vec3 from, Vec3 move, Filter filter = default(Filter))
        {
            var hit = new Hit { Size = Hit.NativeSize };
            filter.Size = Filter.NativeSize;
            using (new InUse(this, this))
                Check(sf_world_ray(pointer, ref from, ref move, ref filter, ref hit));
            return hit;
        }

        public Hit Sweep(Hull hull, Vec3 feet, Vec3 move, Filter filter = default(Filter))
        {
            var hit = new Hit { Size = Hit.NativeSize };
            filter.Size = Filter.NativeSize;
            using (new InUse(this, this))
                Check(sf_world_sweep(pointer, ref hull, ref feet, ref move, ref filter, ref hit));
            return hit;
        }

        public Hit Overlap(Hull hull, Vec3 feet, Filter filter = default(Filter))
        {
            var hit = new Hit { Size = Hit.NativeSize };
            filter.Size = Filter.NativeSize;
            using (new InUse(this, this))
                Check(sf_world_overlap(pointer, ref hull, ref feet, ref filter, ref hit));
            return hit;
        }

        /// <summary>Writes the ids of the triggers that the hull is in, lowest first, and returns how many it
        /// wrote: 16 at most.</summary>
        public int Triggers(Hull hull, Vec3 feet, uint[] ids, Filter filter = default(Filter))
        {
            filter.Size = Filter.NativeSize;
            uint count;
            using (new InUse(this, this))
                Check(sf_world_triggers(pointer, ref hull, ref feet, ref filter, ids, (uint)ids.Length, out count));
            return (int)count;
        }

        /// <summary>The motor on its own: slides, steps and follows the ground by a blueprint's settings. It
        /// keeps no state and adds no gravity.</summary>
        public MoveResult MoveHull(Blueprint blueprint, Vec3 feet, Vec3 displacement, out Ground ground,
                                   Filter filter = default(Filter))
        {
            var move = new MoveResult { Size = MoveResult.NativeSize };
            ground = new Ground { Size = Ground.NativeSize };
            filter.Size = Filter.NativeSize;
            using (new InUse(this, this))
                Check(sf_motor_move(blueprint.pointer, pointer, ref feet, ref displacement, ref filter, ref move, ref ground));
            return move;
        }

        /// <summary>MoveHull for a long body. It first turns the body toward a yaw, as far as there is room.</summary>
        public MoveResult MoveLongBody(Blueprint blueprint, Vec3 feet, ref Attitude attitude, double yaw,
                                       Vec3 displacement, out Ground ground, Filter filter = default(Filter))
        {
            var move = new MoveResult { Size = MoveResult.NativeSize };
            ground = new Ground { Size = Ground.NativeSize };
            filter.Size = Filter.NativeSize;
            using (new InUse(this, this))
                Check(sf_motor_move_long(blueprint.pointer, pointer, ref feet, ref attitude, yaw, ref displacement,
                                         ref filter, ref move, ref ground));
            return move;
        }

        /// <summary>A game's own geometry, beside the world's. Null removes it.</summary>
        /// <param name="gather">Gives at least everything that touches the box.</param>
        /// <param name="bounds">Around all of it. The default kill height comes from them.</param>
        public void SetSource(Action<Bounds3, Gatherer> gather, SourceFlags flags = 0, Bounds3? bounds = null)
        {
            Check(ClearSource(Idle, IntPtr.Zero));
            FreeSource();
            if (gather == null)
                return;
            source = GCHandle.Alloc(gather);
            sourceFlags = flags;
            sourceBounds = bounds;
            var given = new Source
            {
                Size = Source.NativeSize,
                Flags = bounds.HasValue ? flags | SourceFlags.HasBounds : flags & ~SourceFlags.HasBounds,
                Bounds = bounds.GetValueOrDefault(),
                User = GCHandle.ToIntPtr(source),
                Gather = Marshal.GetFunctionPointerForDelegate(gatherCall),
            };
            Check(sf_world_set_source(pointer, ref given));
        }

        public override void Dispose()
        {
            base.Dispose();
            FreeSource();
        }

        void FreeSource()
        {
            if (source.IsAllocated)
                source.Free();
        }

        [MonoPInvokeCallback(typeof(GatherCall))]
        static void Gather(IntPtr user, ref Bounds3 box, IntPtr gatherer)
        {
            try
            {
                ((Action<Bounds3, Gatherer>)GCHandle.FromIntPtr(user).Target)(box, new Gatherer { pointer = gatherer });
            }
            catch (Exception thrown)
            {
                Defer(thrown);
            }
        }
    }
}
