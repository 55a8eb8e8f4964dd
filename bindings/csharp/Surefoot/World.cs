using System;
using System.Runtime.InteropServices;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Geometry in its own space. Vertices are three floats each.</summary>
    public sealed class Shape : Handle
    {
        Shape(Status status, IntPtr made) : base(sf_shape_destroy)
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
    }

    /// <summary>Receives geometry from a collision callback. It is valid only during that call.</summary>
    public struct Gatherer
    {
        internal IntPtr pointer;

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

        public World() : base(sf_world_destroy) => Check(sf_world_create(out pointer));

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

        public void Remove(uint id) => Check(sf_world_remove(pointer, id));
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
            Check(sf_world_ray(pointer, ref from, ref move, ref filter, ref hit));
            return hit;
        }

        public Hit Sweep(Hull hull, Vec3 feet, Vec3 move, Filter filter = default(Filter))
        {
            var hit = new Hit { Size = Hit.NativeSize };
            filter.Size = Filter.NativeSize;
            Check(sf_world_sweep(pointer, ref hull, ref feet, ref move, ref filter, ref hit));
            return hit;
        }

        public Hit Overlap(Hull hull, Vec3 feet, Filter filter = default(Filter))
        {
            var hit = new Hit { Size = Hit.NativeSize };
            filter.Size = Filter.NativeSize;
            Check(sf_world_overlap(pointer, ref hull, ref feet, ref filter, ref hit));
            return hit;
        }

        /// <summary>A game's own geometry, beside the world's. Null removes it.</summary>
        /// <param name="gather">Gives at least everything that touches the box.</param>
        /// <param name="bounds">Around all of it. The default kill height comes from them.</param>
        public void SetSource(Action<Bounds3, Gatherer> gather, SourceFlags flags = 0, Bounds3? bounds = null)
        {
            Check(ClearSource(pointer, IntPtr.Zero));
            FreeSource();
            if (gather == null)
                return;
            source = GCHandle.Alloc(gather);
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
