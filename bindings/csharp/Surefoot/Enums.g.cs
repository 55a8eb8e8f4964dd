// Made by generate.py from the C headers, which document it. Do not edit.
#pragma warning disable 649 // The native library assigns these fields.
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    [Flags]
    public enum TraitFlags
    {
        NeedsGround = 1,
        NeedsAir = 2,
        NeedsMove = 4,
        Holds = 8,
        LeavesHolds = 16,
        Kinematic = 32,
        Restartable = 64,
        RetriesStop = 128,
        MemoryWhileRunning = 256,
        Invulnerable = 512,
        NotSolid = 1024,
        HasHandhold = 2048,
        MemoryOutlastsChange = 4096,
    }

    public enum Status
    {
        Ok = 0,
        Argument = 1,
        Version = 2,
        NotFound = 3,
        Setting = 4,
        Geometry = 5,
        Data = 6,
        Capacity = 7,
    }

    public enum HullShape
    {
        Capsule = 0,
        Sphere = 1,
        Box = 2,
    }

    public enum RequestAction
    {
        Start = 0,
        ForceStart = 1,
        Stop = 2,
        ForceStop = 3,
        OverlayOn = 4,
        OverlayOff = 5,
        React = 6,
        Multiply = 7,
        Add = 8,
        MoveTo = 9,
        JumpTo = 10,
        MoveAt = 11,
        RadialPush = 12,
        Remove = 13,
    }

    public enum Stat
    {
        Speed = 0,
        Acceleration = 1,
        Deceleration = 2,
        AirAcceleration = 3,
        TurnSpeed = 4,
        Gravity = 5,
        MaxFallSpeed = 6,
        JumpSpeed = 7,
    }

    public enum Blend
    {
        Replace = 0,
        Add = 1,
    }

    [Flags]
    public enum InputFlags
    {
        Yaw = 1,
        Pitch = 2,
        LockOn = 4,
        RootMotion = 8,
        ClipTime = 16,
        EndCaps = 32,
    }

    public enum AnimatorState
    {
        Idle = 0,
        Locomotion = 1,
        Jump = 2,
        Fall = 3,
        Swim = 4,
        Underwater = 5,
        Fly = 6,
        Climb = 7,
        LedgeGrab = 8,
        Slide = 9,
        Death = 10,
        Hang = 11,
    }

    public enum AnimatorIndex
    {
        None = 0,
        Jump = 1,
        Fall = 2,
        HeightChange = 3,
        Death = 4,
        QuickStart = 6,
        QuickStop = 7,
        QuickTurn = 8,
        Backflip = 20,
        SideFlip = 21,
        LongJump = 22,
        GroundPound = 23,
        Dash = 24,
        WallSlide = 25,
        WallJump = 26,
        Roll = 27,
        Knockback = 28,
        Vault = 30,
        WallRun = 31,
        SprintSlide = 32,
        Swing = 33,
        ZipLine = 34,
        Glide = 35,
        Push = 36,
        Ride = 37,
    }

    public enum EventKind
    {
        Landed = 0,
        LeftGround = 1,
        Jumped = 2,
        FellOut = 3,
        Killed = 4,
        Respawned = 5,
        AbilityStarted = 6,
        AbilityStopped = 7,
        OverlayOn = 8,
        OverlayOff = 9,
        HeightAdjusted = 10,
        TriggerEntered = 11,
        TriggerLeft = 12,
        Launched = 13,
        Crushed = 14,
        Stuck = 15,
        UnknownButton = 16,
        UnknownRequest = 17,
        InputRefused = 18,
        MemoryTooSmall = 20,
        LimitReached = 21,
        RequestRefused = 22,
        ModifierEnded = 23,
        MoveEnded = 24,
        Custom = 255,
    }

    public enum Reason
    {
        None = 0,
        UnknownName = 1,
        Disabled = 2,
        AlreadyActive = 3,
        NotActive = 4,
        Cooldown = 5,
        NotGrounded = 6,
        NotAirborne = 7,
        NoMoveInput = 8,
        NotInZone = 9,
        BlockedBy = 10,
        NoClearance = 11,
        NoSuddenInput = 12,
        TooSlow = 13,
        TooFast = 14,
        NotCrouched = 15,
        NotRising = 16,
        NotFalling = 17,
        NoWallNear = 18,
        UsedUp = 19,
        WrongLastState = 20,
        OverVerticalSpeed = 21,
        NoLedge = 22,
        TopRayBlocked = 23,
        RoofAbove = 24,
        TopTooSteep = 25,
        NoWall = 26,
        NotFacingWall = 27,
        WrongLayer = 28,
        WrongTag = 29,
        DepthBlocked = 30,
        TooShallow = 31,
        TooNarrow = 32,
        NoLanding = 33,
        MovingAway = 34,
        JustLetGo = 35,
        NotDeepEnough = 36,
        LeavingWater = 37,
        NoSlope = 38,
        BadRequest = 40,
        LimitReached = 41,
        NoObstacle = 42,
        TooHigh = 43,
        TooDeep = 44,
        OutOfReach = 45,
        Obstructed = 46,
        NotPushable = 47,
        NotOneWay = 48,
        NoMount = 49,
        MountTaken = 50,
        TooLarge = 51,
        Custom = 255,
    }

    public enum DebugForm
    {
        Line = 0,
        Point = 1,
        Hull = 2,
    }

    public enum Colour
    {
        White = 0,
        Green = 1,
        Red = 2,
        Yellow = 3,
        Magenta = 4,
        Orange = 5,
        Blue = 6,
    }

    public enum AnimalGait
    {
        None = 0,
        Stand = 1,
        Walk = 2,
        Trot = 3,
        Gallop = 4,
        Back = 5,
    }

    public enum LinkKind
    {
        Walk = 0,
        Drop = 1,
        Jump = 2,
        Climb = 3,
        Ladder = 4,
        Pad = 5,
        Lift = 6,
    }

    public enum NavReason
    {
        None = 0,
        NotFinite = 1,
        NoGroundAtStart = 2,
        NoGroundAtGoal = 3,
        NotConnected = 4,
        Forbidden = 5,
        Blocked = 6,
    }

    public enum FollowStatus
    {
        Idle = 0,
        Moving = 1,
        Crossing = 2,
        Waiting = 3,
        Arrived = 4,
        Unreachable = 5,
    }

    [Flags]
    public enum CameraFlags
    {
        Yaw = 1,
        Pitch = 2,
        LockOn = 4,
        Distance = 8,
    }

    public enum PoseState
    {
        Idle = 0,
        Locomotion = 1,
        Jump = 2,
        Fall = 3,
        Swim = 4,
        Underwater = 5,
        Fly = 6,
        Climb = 7,
        LedgeGrab = 8,
        Slide = 9,
        Death = 10,
        Hang = 11,
        Backflip = 12,
        SideFlip = 13,
        LongJump = 14,
        GroundPound = 15,
        Dash = 16,
        WallSlide = 17,
        WallJump = 18,
        Roll = 19,
        Knockback = 20,
        Custom = 21,
        Vault = 22,
        WallRun = 23,
        SprintSlide = 24,
        Swing = 25,
        ZipLine = 26,
        Glide = 27,
        Push = 28,
        Ride = 29,
    }

    public enum Gait
    {
        Still = 0,
        Walk = 1,
        Run = 2,
        Sprint = 3,
    }

    public enum Stance
    {
        Stand = 0,
        Crouch = 1,
        Crawl = 2,
    }

    public enum ClipRole
    {
        Idle = 0,
        Walk = 1,
        Run = 2,
        Sprint = 3,
        CrouchIdle = 4,
        CrouchWalk = 5,
        Fall = 6,
        SwimIdle = 7,
        Swim = 8,
        Roll = 9,
        Death = 10,
    }

    [Flags]
    public enum MoveFlags
    {
        HitWall = 1,
        HitCeiling = 2,
        Recovered = 4,
        Stuck = 8,
        Limited = 16,
    }

    public enum Outcome
    {
        Agreed = 0,
        Corrected = 1,
        Stale = 2,
        TooOld = 3,
        Jumped = 4,
    }

    public enum ValueKind
    {
        None = 0,
        Flag = 1,
        Number = 2,
        Text = 3,
        List = 4,
    }

    public enum SettingType
    {
        Flag = 0,
        Number = 1,
        Integer = 2,
        OptionalNumber = 3,
        Choice = 4,
        Text = 5,
        Names = 6,
        Vector = 7,
        Curve = 8,
        Track = 9,
    }

    public enum NameList
    {
        Abilities = 0,
        Overlays = 1,
        Buttons = 2,
    }

    public enum Way
    {
        FromHost = 0,
        ToHost = 1,
    }

    [Flags]
    public enum ColliderFlags
    {
        Trigger = 1,
        NotStandable = 2,
        OneWay = 4,
        Moved = 8,
        Teleported = 16,
        OneSided = 32,
        Dynamic = 64,
    }

    [Flags]
    public enum SourceFlags
    {
        NoTriggers = 1,
        NoMovers = 2,
        HasBounds = 4,
    }
}
