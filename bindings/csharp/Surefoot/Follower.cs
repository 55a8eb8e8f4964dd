using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Drives a character to a goal, through its input alone.</summary>
    public sealed class Follower : Handle
    {
        public Follower() : base(sf_follower_destroy) => Check(sf_follower_create(out pointer));

        /// <summary>Copies the whole of another's memory, to save it for a rewind or to restore it.</summary>
        public void Assign(Follower from) => Check(sf_follower_assign(Idle, from.pointer));

        /// <summary>To chase something, call it on every tick.</summary>
        public void GoTo(Vec3 goal, FollowOptions options = default(FollowOptions))
        {
            options.Size = FollowOptions.NativeSize;
            Check(sf_follower_go_to(Idle, ref goal, ref options));
        }

        /// <summary>Drops the goal. A link that is being crossed is finished first.</summary>
        public void Stop() => Check(sf_follower_stop(Idle));

        /// <summary>The input for the character's next tick.</summary>
        public TickInput Update(Navigator navigator, World world, Character character, double dt,
                                Traffic traffic = null)
        {
            var input = new TickInput { Size = TickInput.NativeSize };
            IntPtr own = Idle, graph = navigator.Idle;
            using (new InUse(this, world))
            using (new InUse(navigator, world))
            using (new InUse(character, world))
                Check(sf_follower_update(own, graph, world.pointer, character.pointer, dt,
                                         traffic?.pointer ?? IntPtr.Zero, ref input));
            return input;
        }

        public FollowState State
        {
            get
            {
                var found = new FollowState { Size = FollowState.NativeSize };
                Check(sf_follower_state(pointer, ref found));
                return found;
            }
        }

        /// <summary>The planned time to the end of the path.</summary>
        public double SecondsLeft(Character character) => sf_follower_seconds_left(pointer, character.pointer);

        /// <summary>One of the State.WaypointCount waypoints ahead.</summary>
        public Waypoint Ahead(int index)
        {
            var found = new Waypoint { Size = Waypoint.NativeSize };
            Check(sf_follower_waypoint(pointer, (uint)index, ref found));
            return found;
        }

        /// <summary>The link that is being crossed, or that the waypoints ahead lead to.</summary>
        public NavLink? Link
        {
            get
            {
                if (!State.HasLink)
                    return null;
                var found = new NavLink { Size = NavLink.NativeSize };
                Check(sf_follower_link(pointer, ref found));
                return found;
            }
        }
    }

    /// <summary>The characters that followers avoid. Fill it before the followers' updates on each tick.</summary>
    public sealed class Traffic : Handle
    {
        public Traffic() : base(sf_traffic_destroy) => Check(sf_traffic_create(out pointer));

        public void Clear() => Check(sf_traffic_clear(pointer));

        /// <summary>Give the follower that drives the character. With none, as for the player, all give way.</summary>
        public void Add(Character character, Follower follower = null) =>
            Check(sf_traffic_add(pointer, character.pointer, follower?.pointer ?? IntPtr.Zero));
    }
}
