using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Draws another player's character from updates that arrive late, out of order or never.</summary>
    public sealed class Interpolator : Handle
    {
        /// <param name="settings">Only Dt must be set.</param>
        public Interpolator(Blueprint blueprint, Interpolation settings) : base(sf_interpolator_destroy)
        {
            settings.Size = Interpolation.NativeSize;
            Check(sf_interpolator_create(blueprint.pointer, ref settings, out pointer));
        }

        /// <summary>Takes the bytes of Character.WriteDisplay, and any tick within 32,000 of theirs.</summary>
        public void Read(byte[] bytes, uint nearTick) =>
            Check(sf_interpolator_read(pointer, bytes, (uint)bytes.Length, nearTick));

        /// <summary>Call it once a frame, with the movers where the frame draws them.</summary>
        public void Advance(double seconds, World world, PoseOf poseOf = null)
        {
            using (Hook hook = Hook.Of(poseOf))
                Check(sf_interpolator_advance(pointer, seconds, world.pointer, hook.Function, hook.User));
        }

        /// <summary>What to draw. Ready is false until there has been an update to draw.</summary>
        public Remote Remote
        {
            get
            {
                var found = new Remote { Size = Remote.NativeSize };
                Check(sf_interpolator_remote(pointer, ref found));
                return found;
            }
        }

        public AnimatorValues Animator
        {
            get
            {
                var found = new AnimatorValues { Size = AnimatorValues.NativeSize };
                Check(sf_interpolator_animator(pointer, ref found));
                return found;
            }
        }

        public bool Active(string ability) => sf_interpolator_active(pointer, ability) != 0;
        /// <summary>The number of events that the last Advance passed.</summary>
        public int EventCount => (int)sf_interpolator_event_count(pointer);

        public CharacterEvent Event(int index)
        {
            var found = new CharacterEvent { Size = CharacterEvent.NativeSize };
            Check(sf_interpolator_event(pointer, (uint)index, ref found));
            return found;
        }

        /// <summary>Like Crowd.Sweep, but it hits this character where it is drawn, and reports it as the collider
        /// <paramref name="id"/>.</summary>
        public Hit Sweep(uint id, World world, Hull? hull, Vec3 from, Vec3 move, Filter filter = default(Filter),
                         Name layer = default(Name))
        {
            var hit = new Hit { Size = Hit.NativeSize };
            Hull given = hull.GetValueOrDefault();
            filter.Size = Filter.NativeSize;
            Check(hull.HasValue
                ? sf_interpolator_sweep(pointer, id, layer.Hash, world.pointer, ref given, ref from, ref move,
                                        ref filter, ref hit)
                : sf_interpolator_sweep(pointer, id, layer.Hash, world.pointer, IntPtr.Zero, ref from, ref move,
                                        ref filter, ref hit));
            return hit;
        }
    }

    /// <summary>Where a crowd's members were in recent ticks, so that a server can test a shot against what the
    /// shooter saw.</summary>
    public sealed class CrowdHistory : Handle
    {
        public CrowdHistory(uint ticks = 64) : base(sf_crowd_history_destroy) =>
            Check(sf_crowd_history_create(ticks, out pointer));

        /// <summary>Call it after each step of the crowd.</summary>
        public void Record(uint tick, Crowd crowd, World world, PoseOf poseOf = null)
        {
            using (Hook hook = Hook.Of(poseOf))
                Check(sf_crowd_history_record(pointer, tick, crowd.pointer, world.pointer, hook.Function, hook.User));
        }

        /// <summary>Like Crowd.Sweep, with the members as they were at a tick, which may have a fraction. It throws
        /// for a tick that is not kept.</summary>
        public Hit Sweep(double tick, World world, Hull? hull, Vec3 from, Vec3 move, Filter filter = default(Filter),
                         PoseOf poseOf = null)
        {
            var hit = new Hit { Size = Hit.NativeSize };
            Hull given = hull.GetValueOrDefault();
            filter.Size = Filter.NativeSize;
            using (Hook hook = Hook.Of(poseOf))
                Check(hull.HasValue
                    ? sf_crowd_history_sweep(pointer, tick, world.pointer, hook.Function, hook.User, ref given,
                                             ref from, ref move, ref filter, ref hit)
                    : sf_crowd_history_sweep(pointer, tick, world.pointer, hook.Function, hook.User, IntPtr.Zero,
                                             ref from, ref move, ref filter, ref hit));
            return hit;
        }
    }
}
