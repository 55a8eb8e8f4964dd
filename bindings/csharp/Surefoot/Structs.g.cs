// Made by generate.py from the C headers, which document it. Do not edit.
#pragma warning disable 649 // The native library assigns these fields.
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    public partial struct TickMotion
    {
        public uint Size;
        int @steer;
        public bool Steer { get => @steer != 0; set => @steer = value ? 1 : 0; }
        int @turn;
        public bool Turn { get => @turn != 0; set => @turn = value ? 1 : 0; }
        int @airborne;
        public bool Airborne { get => @airborne != 0; set => @airborne = value ? 1 : 0; }
        int @has_position;
        public bool HasPosition { get => @has_position != 0; set => @has_position = value ? 1 : 0; }
        internal uint Reserved;
        public Vec3 Wish;
        public double SpeedScale;
        public double Gravity;
        public double MaxFallSpeed;
        public Vec3 Displacement;
        public Vec3 Position;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<TickMotion>();
    }

    public partial struct Parameter
    {
        public double Value;
        public double Min;
        public double Max;
        internal IntPtr @key;
        public string Key => Native.Text(@key);
        internal IntPtr @unit;
        public string Unit => Native.Text(@unit);
        internal IntPtr @help;
        public string Help => Native.Text(@help);
    }

    public partial struct Handhold
    {
        public Vec3 Point;
        public float Yaw;
        public uint Collider;
    }

    public partial struct Ride
    {
        public uint Size;
        public uint PushedBy;
        public Vec3 Position;
        public Vec3 Velocity;
        public double Yaw;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Ride>();
    }

    public partial struct AbilityKind
    {
        public uint Size;
        public TraitFlags Traits;
        public uint Memory;
        public uint ParameterCount;
        public double BufferTime;
        public double HeightAdjustment;
        internal IntPtr @name;
        public string Name => Native.Text(@name);
        internal IntPtr @help;
        public string Help => Native.Text(@help);
        public IntPtr Parameters;
        public IntPtr User;
        public IntPtr CanStart;
        public IntPtr CanStop;
        public IntPtr Finished;
        public IntPtr Start;
        public IntPtr Stop;
        public IntPtr Update;
        public IntPtr AfterMove;
        public IntPtr Observe;
        public IntPtr AllowsExit;
        public IntPtr Vetoes;
        public IntPtr Animate;
        public Name Family;
        public Name FloatsIn;
        public IntPtr Validate;
        public IntPtr MemoryIsSound;
        public IntPtr CanSleep;
        public IntPtr RideAlong;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<AbilityKind>();
    }

    public partial struct Situation
    {
        public uint Size;
        int @grounded;
        public bool Grounded { get => @grounded != 0; set => @grounded = value ? 1 : 0; }
        int @down;
        public bool Down { get => @down != 0; set => @down = value ? 1 : 0; }
        int @pressed;
        public bool Pressed { get => @pressed != 0; set => @pressed = value ? 1 : 0; }
        public double Dt;
        public double Age;
        public Vec3 Position;
        public Vec3 Velocity;
        public Vec3 Up;
        public Vec3 Forward;
        public Vec3 Wish;
        public double Yaw;
        public double ViewYaw;
        public double Pitch;
        public Hull Hull;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Situation>();
    }

    public partial struct Vec3
    {
        public double X;
        public double Y;
        public double Z;
    }

    public partial struct Quat
    {
        public double X;
        public double Y;
        public double Z;
        public double W;
    }

    public partial struct Pose3
    {
        public Vec3 Position;
        public Quat Rotation;
    }

    public partial struct Bounds3
    {
        public Vec3 Min;
        public Vec3 Max;
    }

    public partial struct Hull
    {
        public HullShape Shape;
        internal int Reserved;
        public double Radius;
        public double Height;
    }

    public partial struct Request
    {
        public RequestAction Action;
        public Name Target;
    }

    public partial struct RequestDetails
    {
        public Vec3 Point;
        public Vec3 Direction;
        public double Number;
        public double Seconds;
        public double Radius;
        int @has_collider;
        public bool HasCollider { get => @has_collider != 0; set => @has_collider = value ? 1 : 0; }
        public uint Collider;
        public Stat Stat;
        public Blend Blend;
    }

    public partial struct InputAxis
    {
        public Name Name;
        public float Value;
    }

    public partial struct TickInput
    {
        public uint Size;
        public InputFlags Given;
        public double MoveRight;
        public double MoveForward;
        public double Yaw;
        public double Pitch;
        public double Turn;
        public Name Buttons0, Buttons1, Buttons2, Buttons3, Buttons4, Buttons5, Buttons6, Buttons7;
        public Name ButtonsAt(int index)
        {
            switch (index)
            {
                case 0: return Buttons0;
                case 1: return Buttons1;
                case 2: return Buttons2;
                case 3: return Buttons3;
                case 4: return Buttons4;
                case 5: return Buttons5;
                case 6: return Buttons6;
                case 7: return Buttons7;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public InputAxis Axes0, Axes1, Axes2, Axes3;
        public InputAxis AxesAt(int index)
        {
            switch (index)
            {
                case 0: return Axes0;
                case 1: return Axes1;
                case 2: return Axes2;
                case 3: return Axes3;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public Request Requests0, Requests1, Requests2, Requests3;
        public Request RequestsAt(int index)
        {
            switch (index)
            {
                case 0: return Requests0;
                case 1: return Requests1;
                case 2: return Requests2;
                case 3: return Requests3;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public Vec3 LockOn;
        public Vec3 RootTranslation;
        public double RootYaw;
        public double ClipTime;
        public Vec3 EndCaps0, EndCaps1;
        public Vec3 EndCapsAt(int index)
        {
            switch (index)
            {
                case 0: return EndCaps0;
                case 1: return EndCaps1;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public Name MoreButtons0, MoreButtons1, MoreButtons2, MoreButtons3, MoreButtons4, MoreButtons5, MoreButtons6, MoreButtons7, MoreButtons8, MoreButtons9, MoreButtons10, MoreButtons11, MoreButtons12, MoreButtons13, MoreButtons14, MoreButtons15, MoreButtons16, MoreButtons17, MoreButtons18, MoreButtons19, MoreButtons20, MoreButtons21, MoreButtons22, MoreButtons23;
        public Name MoreButtonsAt(int index)
        {
            switch (index)
            {
                case 0: return MoreButtons0;
                case 1: return MoreButtons1;
                case 2: return MoreButtons2;
                case 3: return MoreButtons3;
                case 4: return MoreButtons4;
                case 5: return MoreButtons5;
                case 6: return MoreButtons6;
                case 7: return MoreButtons7;
                case 8: return MoreButtons8;
                case 9: return MoreButtons9;
                case 10: return MoreButtons10;
                case 11: return MoreButtons11;
                case 12: return MoreButtons12;
                case 13: return MoreButtons13;
                case 14: return MoreButtons14;
                case 15: return MoreButtons15;
                case 16: return MoreButtons16;
                case 17: return MoreButtons17;
                case 18: return MoreButtons18;
                case 19: return MoreButtons19;
                case 20: return MoreButtons20;
                case 21: return MoreButtons21;
                case 22: return MoreButtons22;
                case 23: return MoreButtons23;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public RequestDetails Details0, Details1, Details2, Details3;
        public RequestDetails DetailsAt(int index)
        {
            switch (index)
            {
                case 0: return Details0;
                case 1: return Details1;
                case 2: return Details2;
                case 3: return Details3;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<TickInput>();
    }

    public partial struct Body
    {
        public uint Size;
        int @grounded;
        public bool Grounded { get => @grounded != 0; set => @grounded = value ? 1 : 0; }
        public Vec3 Position;
        public Vec3 Velocity;
        public Vec3 GroundVelocity;
        public Vec3 Up;
        public Quat Rotation;
        public double Yaw;
        public double ViewYaw;
        public double Pitch;
        public double Time;
        public double EyeHeight;
        public double StepOffset;
        public double Stamina;
        public Hull Hull;
        public uint Abilities;
        public uint Overlays;
        public uint Refused;
        int @solid;
        public bool Solid { get => @solid != 0; set => @solid = value ? 1 : 0; }
        int @invulnerable;
        public bool Invulnerable { get => @invulnerable != 0; set => @invulnerable = value ? 1 : 0; }
        int @has_hit;
        public bool HasHit { get => @has_hit != 0; set => @has_hit = value ? 1 : 0; }
        int @has_aim;
        public bool HasAim { get => @has_aim != 0; set => @has_aim = value ? 1 : 0; }
        internal uint Reserved;
        public Vec3 Hit;
        public Vec3 Aim;
        public uint MoreAbilities;
        public uint MoreRefused;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Body>();
    }

    public partial struct AnimatorValues
    {
        public uint Size;
        int @moving;
        public bool Moving { get => @moving != 0; set => @moving = value ? 1 : 0; }
        public double Forward;
        public double Sideways;
        public double Speed;
        public double Yaw;
        public double Pitch;
        public double Height;
        public double AbilityFloatData;
        public int AbilityIndex;
        public int AbilityIntData;
        int @ability_changed;
        public bool AbilityChanged { get => @ability_changed != 0; set => @ability_changed = value ? 1 : 0; }
        public int State;
        public int EnterStatus;
        internal uint Reserved;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<AnimatorValues>();
    }

    public partial struct CharacterEvent
    {
        public uint Size;
        public EventKind Type;
        public double Value;
        public Name Name;
        public uint Collider;
        public uint Other;
        internal uint Reserved;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<CharacterEvent>();
    }

    public partial struct Refusal
    {
        public uint Size;
        public Reason Reason;
        public uint Collider;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 244)] internal byte[] @sentence;
        public string Sentence => Native.Text(@sentence);
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Refusal>();
    }

    public partial struct DebugShape
    {
        public uint Size;
        public DebugForm Form;
        public Colour Colour;
        int @hit;
        public bool Hit { get => @hit != 0; set => @hit = value ? 1 : 0; }
        public Vec3 From;
        public Vec3 To;
        public Hull Hull;
        internal IntPtr @label;
        public string Label => Native.Text(@label);
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<DebugShape>();
    }

    public partial struct CrowdSettings
    {
        public uint Size;
        int @stand_on_heads;
        public bool StandOnHeads { get => @stand_on_heads != 0; set => @stand_on_heads = value ? 1 : 0; }
        public double SeparationSpeed;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<CrowdSettings>();
    }

    public partial struct LongBody
    {
        public uint Size;
        public AnimalGait Gait;
        public double HullLength;
        public double BodyPitch;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<LongBody>();
    }

    public partial struct Attitude
    {
        public double Yaw;
        public double Pitch;
    }

    public partial struct NavOptions
    {
        public uint Size;
        public uint Threads;
        public double Hz;
        public Bounds3 Bounds;
        public uint Key;
        internal uint Reserved;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<NavOptions>();
    }

    public partial struct NavLink
    {
        public uint Size;
        public LinkKind Kind;
        public Vec3 Start;
        public Vec3 TakeOff;
        public Vec3 Landing;
        public Vec3 Heading;
        public double SpanLeft;
        public double SpanRight;
        public double EntrySpeed;
        public double Seconds;
        public Name Button;
        public Name SecondButton;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<NavLink>();
    }

    public partial struct NavPath
    {
        public uint Size;
        public NavReason Reason;
        public double Seconds;
        public uint WaypointCount;
        internal uint Reserved;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<NavPath>();
    }

    public partial struct Waypoint
    {
        public uint Size;
        public uint Link;
        public Vec3 Position;
        public double Seconds;
        public Name Ability;
        int @exposed;
        public bool Exposed { get => @exposed != 0; set => @exposed = value ? 1 : 0; }
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Waypoint>();
    }

    public partial struct FollowOptions
    {
        public uint Size;
        int @stay_if_unreachable;
        public bool StayIfUnreachable { get => @stay_if_unreachable != 0; set => @stay_if_unreachable = value ? 1 : 0; }
        public double ArriveWithin;
        public double MaxSpeed;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<FollowOptions>();
    }

    public partial struct FollowState
    {
        public uint Size;
        public FollowStatus Status;
        public NavReason Reason;
        public uint WaypointCount;
        int @has_link;
        public bool HasLink { get => @has_link != 0; set => @has_link = value ? 1 : 0; }
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<FollowState>();
    }

    public partial struct CameraInput
    {
        public uint Size;
        public CameraFlags Given;
        public double Yaw;
        public double Pitch;
        public Vec3 LockOn;
        public double Distance;
        public double Aspect;
        public double NearPlane;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<CameraInput>();
    }

    public partial struct CameraView
    {
        public uint Size;
        int @cut;
        public bool Cut { get => @cut != 0; set => @cut = value ? 1 : 0; }
        public Pose3 Pose;
        public double Fov;
        public double NearPlane;
        public double Fade;
        public double Yaw;
        public double Pitch;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<CameraView>();
    }

    public partial struct Forecast
    {
        int @lands;
        public bool Lands { get => @lands != 0; set => @lands = value ? 1 : 0; }
        int @stops;
        public bool Stops { get => @stops != 0; set => @stops = value ? 1 : 0; }
        public double LandingTime;
        public double StopTime;
        public Vec3 LandingPosition;
        public Vec3 StopPosition;
    }

    public partial struct Limb
    {
        public Pose3 Pose;
        public double Weight;
        int @planted;
        public bool Planted { get => @planted != 0; set => @planted = value ? 1 : 0; }
        int @touched_down;
        public bool TouchedDown { get => @touched_down != 0; set => @touched_down = value ? 1 : 0; }
        public Surface Surface;
    }

    public partial struct BodyPose
    {
        public uint Size;
        public PoseState State;
        public Gait Gait;
        public Stance Stance;
        public Name Ability;
        public int Jump;
        int @turning_in_place;
        public bool TurningInPlace { get => @turning_in_place != 0; set => @turning_in_place = value ? 1 : 0; }
        internal uint Reserved;
        public double Time;
        public double Progress;
        public Vec3 Velocity;
        public Vec3 Acceleration;
        public double LeanForward;
        public double LeanRight;
        public double TurnRate;
        public Forecast Coming;
        public Pose3 Root;
        public Pose3 Pelvis;
        public Vec3 PelvisOffset;
        public Limb LeftFoot;
        public Limb RightFoot;
        public Limb LeftHand;
        public Limb RightHand;
        public Pose3 Chest;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<BodyPose>();
    }

    public partial struct Proportions
    {
        public uint Size;
        internal uint Reserved;
        public double Leg;
        public double AnkleHeight;
        public double Foot;
        public double Torso;
        public double Neck;
        public double Arm;
        public double HipWidth;
        public double ShoulderWidth;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Proportions>();
    }

    public partial struct AnimatedLeg
    {
        public Vec3 Hip;
        public Vec3 Ankle;
        public Vec3 Sole;
        int @has_planted;
        public bool HasPlanted { get => @has_planted != 0; set => @has_planted = value ? 1 : 0; }
        int @planted;
        public bool Planted { get => @planted != 0; set => @planted = value ? 1 : 0; }
    }

    public partial struct TrajectoryPoint
    {
        public double Time;
        public Pose3 Pose;
        public Vec3 Velocity;
        int @grounded;
        public bool Grounded { get => @grounded != 0; set => @grounded = value ? 1 : 0; }
        internal uint Reserved;
    }

    public partial struct TwoBones
    {
        public Vec3 Root;
        public Vec3 Joint;
        public Vec3 End;
        public Vec3 Hinge;
    }

    public partial struct TwoBoneSolution
    {
        public Vec3 Joint;
        public Vec3 End;
        public Quat UpperTurn;
        public Quat LowerTurn;
    }

    public partial struct Filter
    {
        public uint Size;
        public uint IgnoredCount;
        public uint Ignored0, Ignored1, Ignored2, Ignored3, Ignored4, Ignored5, Ignored6, Ignored7;
        public uint IgnoredAt(int index)
        {
            switch (index)
            {
                case 0: return Ignored0;
                case 1: return Ignored1;
                case 2: return Ignored2;
                case 3: return Ignored3;
                case 4: return Ignored4;
                case 5: return Ignored5;
                case 6: return Ignored6;
                case 7: return Ignored7;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public Name Layers0, Layers1, Layers2, Layers3, Layers4, Layers5, Layers6, Layers7;
        public Name LayersAt(int index)
        {
            switch (index)
            {
                case 0: return Layers0;
                case 1: return Layers1;
                case 2: return Layers2;
                case 3: return Layers3;
                case 4: return Layers4;
                case 5: return Layers5;
                case 6: return Layers6;
                case 7: return Layers7;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public Quat Frame;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Filter>();
    }

    public partial struct Surface
    {
        public uint Collider;
        public uint Triangle;
        public uint Material;
        public Name Layer;
        public Name Tags0, Tags1, Tags2, Tags3, Tags4, Tags5, Tags6, Tags7;
        public Name TagsAt(int index)
        {
            switch (index)
            {
                case 0: return Tags0;
                case 1: return Tags1;
                case 2: return Tags2;
                case 3: return Tags3;
                case 4: return Tags4;
                case 5: return Tags5;
                case 6: return Tags6;
                case 7: return Tags7;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
    }

    public partial struct Hit
    {
        public uint Size;
        int @found;
        public bool Found { get => @found != 0; set => @found = value ? 1 : 0; }
        public double Fraction;
        public double Depth;
        public Vec3 Point;
        public Vec3 Normal;
        public Vec3 FaceNormal;
        public Surface Surface;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Hit>();
    }

    public partial struct Ground
    {
        public uint Size;
        int @found;
        public bool Found { get => @found != 0; set => @found = value ? 1 : 0; }
        int @walkable;
        public bool Walkable { get => @walkable != 0; set => @walkable = value ? 1 : 0; }
        int @grounded;
        public bool Grounded { get => @grounded != 0; set => @grounded = value ? 1 : 0; }
        public Vec3 Normal;
        public Vec3 Point;
        public double Distance;
        public double Friction;
        public Surface Surface;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Ground>();
    }

    public partial struct Contact
    {
        public Vec3 Point;
        public Vec3 Normal;
        public uint Collider;
        public float Speed;
    }

    public partial struct MoveResult
    {
        public uint Size;
        public MoveFlags Flags;
        public Vec3 Position;
        public double Stepped;
        int @grounded;
        public bool Grounded { get => @grounded != 0; set => @grounded = value ? 1 : 0; }
        public uint ContactCount;
        public Contact Contacts0, Contacts1, Contacts2, Contacts3, Contacts4, Contacts5;
        public Contact ContactsAt(int index)
        {
            switch (index)
            {
                case 0: return Contacts0;
                case 1: return Contacts1;
                case 2: return Contacts2;
                case 3: return Contacts3;
                case 4: return Contacts4;
                case 5: return Contacts5;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<MoveResult>();
    }

    public partial struct Interpolation
    {
        public uint Size;
        internal uint Reserved;
        public double Dt;
        public double SpareTime;
        public double Smoothing;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Interpolation>();
    }

    public partial struct Remote
    {
        public uint Size;
        int @ready;
        public bool Ready { get => @ready != 0; set => @ready = value ? 1 : 0; }
        public Pose3 Pose;
        public Hull Hull;
        public double Tick;
        int @grounded;
        public bool Grounded { get => @grounded != 0; set => @grounded = value ? 1 : 0; }
        int @solid;
        public bool Solid { get => @solid != 0; set => @solid = value ? 1 : 0; }
        int @invulnerable;
        public bool Invulnerable { get => @invulnerable != 0; set => @invulnerable = value ? 1 : 0; }
        int @has_hand;
        public bool HasHand { get => @has_hand != 0; set => @has_hand = value ? 1 : 0; }
        public Vec3 Hand;
        public double HullLength;
        public double BodyPitch;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Remote>();
    }

    public partial struct ReplayReport
    {
        public uint Size;
        public uint Ticks;
        public double Recorded;
        public double Replayed;
        public uint DifferingTick;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 100)] internal byte[] @field;
        public string Field => Native.Text(@field);
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<ReplayReport>();
    }

    public partial struct Prediction
    {
        public uint Size;
        public uint FirstTick;
        public double Dt;
        public double Smoothing;
        public double SnapDistance;
        public uint History;
        internal uint Reserved;
        public double SpareTicks;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Prediction>();
    }

    public partial struct Correction
    {
        public uint Size;
        public Outcome Outcome;
        public double Distance;
        public uint Replayed;
        internal uint Reserved;
        internal IntPtr @field;
        public string Field => Native.Text(@field);
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Correction>();
    }

    public partial struct InputPolicy
    {
        public uint Size;
        int @request_details;
        public bool RequestDetails { get => @request_details != 0; set => @request_details = value ? 1 : 0; }
        public Name Requests0, Requests1, Requests2, Requests3, Requests4, Requests5, Requests6, Requests7;
        public Name RequestsAt(int index)
        {
            switch (index)
            {
                case 0: return Requests0;
                case 1: return Requests1;
                case 2: return Requests2;
                case 3: return Requests3;
                case 4: return Requests4;
                case 5: return Requests5;
                case 6: return Requests6;
                case 7: return Requests7;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public double MaxRootMotion;
        public double MinEndCapHeight;
        public double MaxEndCapHeight;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<InputPolicy>();
    }

    public partial struct Setting
    {
        public uint Size;
        public SettingType Type;
        public double Min;
        public double Max;
        public uint Length;
        internal uint Reserved;
        internal IntPtr @key;
        public string Key => Native.Text(@key);
        internal IntPtr @unit;
        public string Unit => Native.Text(@unit);
        internal IntPtr @help;
        public string Help => Native.Text(@help);
        internal IntPtr @allowed;
        public string Allowed => Native.Text(@allowed);
        public IntPtr Choices;
        public IntPtr DefaultValue;
        public IntPtr Value;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Setting>();
    }

    public partial struct HostSpace
    {
        public Vec3 Right;
        public Vec3 Up;
        public Vec3 Forward;
        public double UnitsPerMetre;
    }

    public partial struct ColliderInfo
    {
        public uint Size;
        public uint Id;
        public Pose3 Pose;
        public Pose3 PreviousPose;
        public ColliderFlags Flags;
        public Name Layer;
        public Name Tags0, Tags1, Tags2, Tags3, Tags4, Tags5, Tags6, Tags7;
        public Name TagsAt(int index)
        {
            switch (index)
            {
                case 0: return Tags0;
                case 1: return Tags1;
                case 2: return Tags2;
                case 3: return Tags3;
                case 4: return Tags4;
                case 5: return Tags5;
                case 6: return Tags6;
                case 7: return Tags7;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
        public Name Zone;
        internal uint Reserved;
        public Vec3 ZoneVector;
        public double Friction;
        public Vec3 Conveyor;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<ColliderInfo>();
    }

    public partial struct Source
    {
        public uint Size;
        public SourceFlags Flags;
        public Bounds3 Bounds;
        public IntPtr User;
        public IntPtr Gather;
        public static readonly uint NativeSize = (uint)Marshal.SizeOf<Source>();
    }

    public partial struct Plane3
    {
        public Vec3 Normal;
        public double Offset;
    }
}
