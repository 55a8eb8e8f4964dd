using System;
using System.Collections.Concurrent;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Gives an ability's method access to its character. It is valid only during that call.</summary>
    public struct AbilityContext
    {
        static readonly ConcurrentDictionary<string, IntPtr> explanations = new ConcurrentDictionary<string, IntPtr>();

        /// <summary>For the sf_context functions of Native.</summary>
        public IntPtr Pointer;

        public Situation Situation
        {
            get
            {
                var now = new Situation { Size = Situation.NativeSize };
                CheckInCallback(sf_context_situation(Pointer, ref now));
                return now;
            }
        }

        public Hit Ray(Vec3 from, Vec3 move)
        {
            var hit = new Hit { Size = Hit.NativeSize };
            CheckInCallback(sf_context_ray(Pointer, ref from, ref move, ref hit));
            return hit;
        }

        /// <summary>The value of the setting that Declare returned this number for, with the active overlays
        /// applied.</summary>
        public double Parameter(uint index) => sf_context_parameter(Pointer, index);
        public void Recall(byte[] memory) => CheckInCallback(sf_context_recall(Pointer, memory, (uint)memory.Length));
        public void Remember(byte[] memory) =>
            CheckInCallback(sf_context_remember(Pointer, memory, (uint)memory.Length));
        public void SetVelocity(Vec3 velocity) => CheckInCallback(sf_context_set_velocity(Pointer, ref velocity));
        public void AddVelocity(Vec3 change) => CheckInCallback(sf_context_add_velocity(Pointer, ref change));
        public void LeaveGround() => CheckInCallback(sf_context_leave_ground(Pointer));
        public void Raise(string name, double value = 0) => CheckInCallback(sf_context_raise(Pointer, name, value));
        /// <summary>Moves the feet without a collision test, so the position must be free.</summary>
        public void SetPosition(Vec3 feet) => CheckInCallback(sf_context_set_position(Pointer, ref feet));
        public void SetYaw(double yaw) => CheckInCallback(sf_context_set_yaw(Pointer, yaw));
        public bool Active(string ability) => sf_context_active(Pointer, ability) != 0;
        public bool InZone(string zone) => sf_context_in_zone(Pointer, zone) != 0;
        /// <summary>The family of an ability, such as the one that Vetoes is asked about.</summary>
        public Name FamilyOf(Name ability) => new Name { Hash = sf_context_family(Pointer, ability.Hash) };
        /// <summary>A value after the character's modifiers of a stat.</summary>
        public double Modified(Stat stat, double value) => sf_context_modified(Pointer, stat, value);

        public TickInput Input
        {
            get
            {
                var input = new TickInput { Size = TickInput.NativeSize };
                CheckInCallback(sf_context_input(Pointer, ref input));
                return input;
            }
        }

        /// <summary>The details of the request that is starting or stopping the ability, or all zeros.</summary>
        public RequestDetails RequestDetails
        {
            get
            {
                var details = new RequestDetails();
                CheckInCallback(sf_context_request_details(Pointer, ref details));
                return details;
            }
        }

        /// <summary>This and Overlap use the character's own hull by default.</summary>
        public Hit Sweep(Vec3 feet, Vec3 move, Hull? hull = null)
        {
            var hit = new Hit { Size = Hit.NativeSize };
            Hull given = hull ?? Situation.Hull;
            CheckInCallback(sf_context_sweep(Pointer, ref given, ref feet, ref move, ref hit));
            return hit;
        }

        public Hit Overlap(Vec3 feet, Hull? hull = null)
        {
            var hit = new Hit { Size = Hit.NativeSize };
            Hull given = hull ?? Situation.Hull;
            CheckInCallback(sf_context_overlap(Pointer, ref given, ref feet, ref hit));
            return hit;
        }

        /// <summary>A collider that is within a metre of a point, with its pose before and after this
        /// tick.</summary>
        public ColliderInfo? Collider(uint id, Vec3 point)
        {
            var collider = new ColliderInfo { Size = ColliderInfo.NativeSize };
            Status status = sf_context_collider(Pointer, id, ref point, ref collider);
            if (status == Status.NotFound)
                return null;
            CheckInCallback(status);
            return collider;
        }

        /// <summary>In CanStart or CanStop: adds to the refusal that is about to be returned. Use a fixed text,
        /// because each is kept for as long as the program runs.</summary>
        public void Explain(string detail, uint collider = NoCollider) =>
            CheckInCallback(sf_context_explain(Pointer, explanations.GetOrAdd(detail, Allocate), collider));

        /// <summary>Carries out a request at once, from Update, AfterMove or Observe only.</summary>
        public Refusal Request(DetailedRequest request)
        {
            var refusal = new Refusal { Size = Refusal.NativeSize };
            CheckInCallback(
                sf_context_request_with(Pointer, request.Action, request.Target, ref request.Details, ref refusal));
            return refusal;
        }
    }
}
