using System;

namespace Surefoot
{
    /// <summary>The hash of a layer, tag, zone, button or ability. A string converts to one.</summary>
    public struct Name : IEquatable<Name>
    {
        public uint Hash;

        public static implicit operator Name(string text) => new Name { Hash = Native.sf_name_of(text) };
        public static bool operator ==(Name a, Name b) => a.Hash == b.Hash;
        public static bool operator !=(Name a, Name b) => a.Hash != b.Hash;
        public bool Equals(Name other) => Hash == other.Hash;
        public override bool Equals(object other) => other is Name name && Equals(name);
        public override int GetHashCode() => (int)Hash;
    }

    public partial struct Vec3
    {
        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>Anticlockwise when the axis points at the viewer. Unlike Math.Sin, it gives the same bits on
        /// every platform.</summary>
        public static Quat About(Vec3 axis, double degrees)
        {
            var rotation = new Quat();
            Native.CheckInCallback(Native.sf_rotation_about(ref axis, degrees, ref rotation));
            return rotation;
        }
    }

    public partial struct TickInput
    {
        /// <summary>Puts a button down, if <paramref name="down"/>. Start each tick from a new input.</summary>
        public void Hold(Name button, bool down = true)
        {
            if (down && !Put(button))
                throw new SurefootException(Status.Capacity, "32 buttons are down already");
        }

        /// <summary>Sets the view, in degrees. Positive is left, and up.</summary>
        public void Look(double yaw, double pitch = 0)
        {
            Given |= InputFlags.Yaw | InputFlags.Pitch;
            Yaw = yaw;
            Pitch = pitch;
        }

        /// <summary>Adds one of up to 4 requests, which run in order before the buttons are read.</summary>
        public void Request(DetailedRequest request)
        {
            if (!(Put(ref Requests0, ref Details0, request) || Put(ref Requests1, ref Details1, request) ||
                  Put(ref Requests2, ref Details2, request) || Put(ref Requests3, ref Details3, request)))
                throw new SurefootException(Status.Capacity, "the input has 4 requests already");
        }

        /// <summary>The input with its stick and angles rounded, so that it takes few bytes to send.</summary>
        public TickInput Quantized()
        {
            TickInput input = this;
            input.Size = NativeSize;
            Native.Check(Native.sf_input_quantize(ref input));
            return input;
        }

        /// <summary>The input without what the policy does not allow, and any number that a tick would
        /// refuse.</summary>
        public TickInput MadeSafe(InputPolicy policy = default(InputPolicy))
        {
            TickInput input = this;
            input.Size = NativeSize;
            policy.Size = InputPolicy.NativeSize;
            Native.Check(Native.sf_input_make_safe(ref input, ref policy));
            return input;
        }

        static bool Put(ref Request place, ref RequestDetails details, DetailedRequest request)
        {
            if (place.Target.Hash != 0)
                return false;
            place = new Request { Action = request.Action, Target = request.Target };
            details = request.Details;
            return true;
        }

        bool Put(Name button) =>
            Put(ref Buttons0, button) || Put(ref Buttons1, button) || Put(ref Buttons2, button) ||
            Put(ref Buttons3, button) || Put(ref Buttons4, button) || Put(ref Buttons5, button) ||
            Put(ref Buttons6, button) || Put(ref Buttons7, button) || Put(ref MoreButtons0, button) ||
            Put(ref MoreButtons1, button) || Put(ref MoreButtons2, button) || Put(ref MoreButtons3, button) ||
            Put(ref MoreButtons4, button) || Put(ref MoreButtons5, button) || Put(ref MoreButtons6, button) ||
            Put(ref MoreButtons7, button) || Put(ref MoreButtons8, button) || Put(ref MoreButtons9, button) ||
            Put(ref MoreButtons10, button) || Put(ref MoreButtons11, button) || Put(ref MoreButtons12, button) ||
            Put(ref MoreButtons13, button) || Put(ref MoreButtons14, button) || Put(ref MoreButtons15, button) ||
            Put(ref MoreButtons16, button) || Put(ref MoreButtons17, button) || Put(ref MoreButtons18, button) ||
            Put(ref MoreButtons19, button) || Put(ref MoreButtons20, button) || Put(ref MoreButtons21, button) ||
            Put(ref MoreButtons22, button) || Put(ref MoreButtons23, button);

        static bool Put(ref Name place, Name button)
        {
            place = place.Hash == 0 ? button : place;
            return place == button;
        }
    }

    public partial struct Body
    {
        /// <summary>A bit for each running ability. Abilities has only the first 32 of these bits.</summary>
        public ulong AllAbilities => (ulong)MoreAbilities << 32 | Abilities;
        /// <summary>A bit for each ability that the last tick refused. Refused has only the first 32.</summary>
        public ulong AllRefused => (ulong)MoreRefused << 32 | Refused;
    }

    public partial struct ColliderInfo
    {
        /// <summary>Start from this value. A struct of all zeros would have id 0 and no friction.</summary>
        public static ColliderInfo Default
        {
            get
            {
                var collider = new ColliderInfo();
                Native.CheckInCallback(Native.sf_collider_init(ref collider, NativeSize));
                return collider;
            }
        }
    }

    public partial struct Refusal
    {
        public bool Refused => Reason != Reason.None;
    }

    /// <summary>A host's coordinates. "In" is toward Surefoot, and "Out" is back.</summary>
    public partial struct HostSpace
    {
        /// <summary>"unity", "unreal", "godot", "monogame", "blender" or "quake".</summary>
        public static HostSpace Named(string engine)
        {
            var space = new HostSpace();
            Native.Check(Native.sf_space_named(engine, ref space));
            return space;
        }

        public Vec3 PointIn(Vec3 v) => Done(Native.sf_space_point(ref this, Way.FromHost, ref v), v);
        public Vec3 PointOut(Vec3 v) => Done(Native.sf_space_point(ref this, Way.ToHost, ref v), v);
        public Vec3 DirectionIn(Vec3 v) => Done(Native.sf_space_direction(ref this, Way.FromHost, ref v), v);
        public Vec3 DirectionOut(Vec3 v) => Done(Native.sf_space_direction(ref this, Way.ToHost, ref v), v);
        public Vec3 SizeIn(Vec3 v) => Done(Native.sf_space_size(ref this, Way.FromHost, ref v), v);
        public Vec3 SizeOut(Vec3 v) => Done(Native.sf_space_size(ref this, Way.ToHost, ref v), v);
        public Pose3 PoseIn(Pose3 p) => Done(Native.sf_space_pose(ref this, Way.FromHost, ref p), p);
        public Pose3 PoseOut(Pose3 p) => Done(Native.sf_space_pose(ref this, Way.ToHost, ref p), p);
        public Bounds3 BoundsIn(Bounds3 b) => Done(Native.sf_space_bounds(ref this, Way.FromHost, ref b), b);
        public Bounds3 BoundsOut(Bounds3 b) => Done(Native.sf_space_bounds(ref this, Way.ToHost, ref b), b);
        public double YawIn(double yaw) => Done(Native.sf_space_yaw(ref this, Way.FromHost, ref yaw), yaw);
        public double YawOut(double yaw) => Done(Native.sf_space_yaw(ref this, Way.ToHost, ref yaw), yaw);

        /// <summary>Converts the vertices in place. Each vertex is three floats.</summary>
        public void VerticesIn(float[] vertices) =>
            Native.Check(Native.sf_space_vertices(ref this, Way.FromHost, (uint)vertices.Length / 3, vertices));

        // Arguments are evaluated in order, so the value is the converted one.
        static T Done<T>(Status status, T value)
        {
            Native.CheckInCallback(status);
            return value;
        }
    }
}
