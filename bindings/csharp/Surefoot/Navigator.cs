using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>The description of a bake, which also serves its rebakes and its stored graphs.</summary>
    public sealed class NavBaker : Handle
    {
        public NavBaker(NavOptions options = default(NavOptions)) : base(sf_nav_baker_destroy)
        {
            options.Size = NavOptions.NativeSize;
            Check(sf_nav_baker_create(ref options, out pointer));
        }

        /// <summary>Called on the baking thread with the percentage completed.</summary>
        public Action<uint> Progress { get; set; }

        /// <summary>A place where characters start. The graph keeps what can be reached from the seeds, or all
        /// ground if there are none.</summary>
        public void AddSeed(Vec3 feet) => Check(sf_nav_baker_add_seed(Idle, ref feet));

        /// <summary>A collider that carries characters between 2 to 16 poses.</summary>
        public void AddLift(uint collider, Pose3[] stops, double speed, double meanWait = 0) =>
            Check(sf_nav_baker_add_lift(Idle, collider, stops, (uint)stops.Length, speed, meanWait));

        /// <summary>Leaves a collider out of the bake. Do this for each mover that is not a lift.</summary>
        public void Ignore(uint collider) => Check(sf_nav_baker_ignore(Idle, collider));

        public Navigator Bake(World world, Blueprint blueprint)
        {
            IntPtr made = IntPtr.Zero;
            Run(world, () => sf_nav_baker_bake(pointer, world.pointer, blueprint.pointer, out made));
            return new Navigator(made);
        }

        /// <summary>Bakes again what depends on the geometry inside a box. Followers notice, and plan again.</summary>
        public void Rebake(World world, Bounds3 changed, Navigator navigator)
        {
            IntPtr target = navigator.Idle;
            using (new InUse(navigator, world))
                Run(world, () => sf_nav_baker_rebake(pointer, world.pointer, ref changed, target));
        }

        public byte[] Write(World world, Navigator navigator) => Written(
            (IntPtr from, byte[] bytes, uint capacity, out uint size) =>
                sf_nav_baker_write(from, world.pointer, navigator.pointer, bytes, capacity, out size), pointer);

        /// <summary>It throws for a graph that was baked for another level or with other settings.</summary>
        public Navigator Read(World world, Blueprint blueprint, byte[] bytes)
        {
            Check(sf_nav_baker_read(pointer, world.pointer, blueprint.pointer, bytes, (uint)bytes.Length,
                                    out IntPtr made));
            return new Navigator(made);
        }

        void Run(World world, Func<Status> bake)
        {
            using (Hook hook = Hook.Of(Progress))
            {
                Check(sf_nav_baker_set_progress(Idle, hook.Function, hook.User));
                using (new InUse(this, world))
                    Check(bake());
            }
        }
    }

    /// <summary>A baked graph with its costs. Give each thread a copy of its own.</summary>
    public sealed class Navigator : Handle
    {
        internal Navigator(IntPtr made) : base(sf_navigator_destroy) => pointer = made;

        /// <summary>The copy shares the graph, and has the same costs.</summary>
        public Navigator(Navigator original) : base(sf_navigator_destroy) =>
            Check(sf_navigator_copy(original.pointer, out pointer));

        /// <summary>The reason as a sentence.</summary>
        public static string Explain(NavReason reason) => Text(sf_nav_explain((int)reason));

        /// <summary>Makes the time on a tag, in a kind of zone or on a kind of link count this many times.
        /// Infinity forbids.</summary>
        public void SetCost(string name, double factor) => Check(sf_navigator_set_cost(Idle, name, factor));

        public ulong Hash()
        {
            Check(sf_navigator_hash(pointer, out ulong hash));
            return hash;
        }

        /// <summary>To find no path is not an error: the result gives the reason.</summary>
        public NavPath FindPath(Vec3 from, Vec3 to)
        {
            var path = new NavPath { Size = NavPath.NativeSize };
            Check(sf_navigator_find_path(Idle, ref from, ref to, ref path));
            return path;
        }

        /// <summary>A waypoint of the path that FindPath last found. The first is the start.</summary>
        public Waypoint Waypoint(int index)
        {
            var found = new Waypoint { Size = Surefoot.Waypoint.NativeSize };
            Check(sf_navigator_waypoint(pointer, (uint)index, ref found));
            return found;
        }

        /// <summary>Gives None if there is a path. It costs less than finding one.</summary>
        public NavReason WhyNotReachable(Vec3 from, Vec3 to)
        {
            Check(sf_navigator_why_not(Idle, ref from, ref to, out int reason));
            return (NavReason)reason;
        }

        public bool CanReach(Vec3 from, Vec3 to) => WhyNotReachable(from, to) == NavReason.None;

        /// <summary>The reachable place nearest to a point. It is null if there is no ground at the start.</summary>
        public Vec3? NearestReachable(Vec3 from, Vec3 to)
        {
            var place = new Vec3();
            Check(sf_navigator_nearest(Idle, ref from, ref to, ref place, out int found));
            return found != 0 ? place : (Vec3?)null;
        }

        public int LinkCount => (int)sf_navigator_link_count(pointer);

        public NavLink Link(int index)
        {
            var found = new NavLink { Size = NavLink.NativeSize };
            Check(sf_navigator_link(pointer, (uint)index, ref found));
            return found;
        }

        /// <summary>The number of lines that draw the graph: the outline of its ground, and its links.</summary>
        public int LineCount => (int)sf_navigator_line_count(pointer);

        public DebugShape Line(int index)
        {
            var found = new DebugShape { Size = DebugShape.NativeSize };
            Check(sf_navigator_line(pointer, (uint)index, ref found));
            return found;
        }
    }

    public partial struct Waypoint
    {
        /// <summary>Whether a link leads here. Its index is then in Link.</summary>
        public bool HasLink => Link != uint.MaxValue;
    }
}
