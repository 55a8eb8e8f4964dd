using System;
using static Surefoot.Native;

namespace Surefoot
{
    public sealed class Character : Handle
    {
        public Character(Blueprint blueprint, Vec3 feet = default(Vec3), double yaw = 0) : base(sf_character_destroy) =>
            Check(sf_character_create(blueprint.pointer, ref feet, yaw, out pointer));

        /// <summary>Borrows a character that a crowd or a predictor owns.</summary>
        internal Character(IntPtr lent) : base(null) => pointer = lent;

        /// <summary>An independent character with the same settings and state.</summary>
        public Character(Character original) : base(sf_character_destroy) =>
            Check(sf_character_copy(original.pointer, out pointer));

        /// <summary>One tick. It makes no garbage.</summary>
        public void Step(World world, TickInput input, double dt)
        {
            input.Size = TickInput.NativeSize;
            IntPtr self = Idle;
            using (new InUse(this, world))
                Check(sf_character_step(self, world.pointer, ref input, dt));
        }

        public Body Body
        {
            get
            {
                var found = new Body { Size = Body.NativeSize };
                Check(sf_character_body(pointer, ref found));
                return found;
            }
        }

        /// <summary>The position of the feet. This and the next two cost much less than Body.</summary>
        public Vec3 Position
        {
            get
            {
                var found = new Vec3();
                Check(sf_character_position(pointer, ref found));
                return found;
            }
        }

        public Vec3 Velocity
        {
            get
            {
                var found = new Vec3();
                Check(sf_character_velocity(pointer, ref found));
                return found;
            }
        }

        public bool Grounded => sf_character_grounded(pointer) != 0;

        /// <summary>The velocity that the last tick's move input asked for, whatever was in the way.</summary>
        public Vec3 WantedVelocity
        {
            get
            {
                var found = new Vec3();
                Check(sf_character_wanted_velocity(pointer, ref found));
                return found;
            }
        }

        public Ground Ground
        {
            get
            {
                var found = new Ground { Size = Ground.NativeSize };
                Check(sf_character_ground(pointer, ref found));
                return found;
            }
        }

        public MoveResult LastMove
        {
            get
            {
                var found = new MoveResult { Size = MoveResult.NativeSize };
                Check(sf_character_last_move(pointer, ref found));
                return found;
            }
        }

        public AnimatorValues Animator
        {
            get
            {
                var found = new AnimatorValues { Size = AnimatorValues.NativeSize };
                Check(sf_character_animator(pointer, ref found));
                return found;
            }
        }

        /// <summary>Interpolates from the pose before the last tick, at 0, to the current pose, at 1.</summary>
        public Pose3 PoseAt(double fraction)
        {
            var pose = new Pose3();
            Check(sf_character_pose(pointer, fraction, ref pose));
            return pose;
        }

        /// <summary>The step offset that goes with that pose.</summary>
        public double StepOffsetAt(double fraction)
        {
            Check(sf_character_step_offset(pointer, fraction, out double offset));
            return offset;
        }

        /// <summary>The gait, the length and the pitch of a long body. The pitch goes with PoseAt.</summary>
        public LongBody LongBodyAt(double fraction = 1)
        {
            var found = new LongBody { Size = LongBody.NativeSize };
            Check(sf_character_long_body(pointer, fraction, ref found));
            return found;
        }

        /// <summary>The member of its crowd that it rides, the mover that it sits on, or NoCollider.</summary>
        public uint Seat => sf_character_seat(pointer);
        /// <summary>The member of its crowd that rides it, or NoCollider.</summary>
        public uint Rider => sf_character_rider(pointer);

        public int EventCount => (int)sf_character_event_count(pointer);

        public CharacterEvent Event(int index)
        {
            var found = new CharacterEvent { Size = CharacterEvent.NativeSize };
            Check(sf_character_event(pointer, (uint)index, ref found));
            return found;
        }

        public bool Active(string ability) => sf_character_active(pointer, ability) != 0;
        public bool OverlayOn(string overlay) => sf_character_overlay_on(pointer, overlay) != 0;
        public bool InZone(string zone) => sf_character_in_zone(pointer, zone) != 0;
        public bool HasModifier(string name) => sf_character_has_modifier(pointer, name) != 0;
        public bool HasLayeredMove(string name) => sf_character_has_layered_move(pointer, name) != 0;
        /// <summary>A value after the character's modifiers of a stat.</summary>
        public double Modified(Stat stat, double value) => sf_character_modified(pointer, stat, value);

        /// <summary>Why the last tick did not start or stop the ability.</summary>
        public Refusal LastRefusal(string ability)
        {
            var refusal = new Refusal { Size = Refusal.NativeSize };
            Check(sf_character_refusal(pointer, ability, ref refusal));
            return refusal;
        }

        /// <summary>Carries out a request at once, and returns the reason if it is refused.</summary>
        public Refusal Request(World world, RequestAction action, string target, TickInput input = default(TickInput))
        {
            var refusal = new Refusal { Size = Refusal.NativeSize };
            input.Size = TickInput.NativeSize;
            using (new InUse(this, world))
                Check(sf_character_request(pointer, world.pointer, action, target, ref input, ref refusal));
            return refusal;
        }

        /// <summary>The same for a request with details, such as a modifier or a layered move.</summary>
        public Refusal Request(World world, DetailedRequest request, TickInput input = default(TickInput))
        {
            var refusal = new Refusal { Size = Refusal.NativeSize };
            input.Size = TickInput.NativeSize;
            using (new InUse(this, world))
                Check(sf_character_request_with(pointer, world.pointer, request.Action, request.Target,
                                                ref request.Details, ref input, ref refusal));
            return refusal;
        }

        /// <summary>Does the same as Request, but returns true on success.</summary>
        public bool TryRequest(World world, RequestAction action, string target, TickInput input = default(TickInput)) =>
            !Request(world, action, target, input).Refused;

        /// <summary>Why the ability could not start now. It changes nothing.</summary>
        public Refusal WhyNot(World world, string ability, TickInput input = default(TickInput))
        {
            var refusal = new Refusal { Size = Refusal.NativeSize };
            input.Size = TickInput.NativeSize;
            using (new InUse(this, world))
                Check(sf_character_why_not(pointer, world.pointer, ability, ref input, ref refusal));
            return refusal;
        }

        public void Teleport(Vec3 feet, double? yaw = null) =>
            Check(sf_character_teleport(pointer, ref feet, yaw.HasValue ? new[] { yaw.Value } : null));
        public void AddImpulse(Vec3 change) => Check(sf_character_add_impulse(pointer, ref change));
        public void SetVelocity(Vec3 velocity) => Check(sf_character_set_velocity(pointer, ref velocity));
        public void SetUp(Vec3 up) => Check(sf_character_set_up(pointer, ref up));
        public void SetSpawn(Vec3 feet, double yaw = 0) => Check(sf_character_set_spawn(pointer, ref feet, yaw));

        public void Respawn(World world)
        {
            using (new InUse(this, world))
                Check(sf_character_respawn(pointer, world.pointer));
        }

        public void Sense(World world)
        {
            using (new InUse(this, world))
                Check(sf_character_sense(pointer, world.pointer));
        }

        public void Change(World world, Blueprint blueprint)
        {
            IntPtr self = Idle;
            using (new InUse(this, world))
                Check(sf_character_change(self, world.pointer, blueprint.pointer));
        }

        public void Ignore(uint collider, bool ignored = true) =>
            Check(sf_character_ignore(pointer, collider, ignored ? 1 : 0));

        public void SetDebug(bool on) => Check(sf_character_set_debug(pointer, on ? 1 : 0));
        public int DrawingCount => (int)sf_character_debug_count(pointer);

        public DebugShape Drawing(int index)
        {
            var shape = new DebugShape { Size = DebugShape.NativeSize };
            Check(sf_character_debug_shape(pointer, (uint)index, ref shape));
            return shape;
        }

        /// <summary>The size of the buffer that Save and Restore take, for rollback inside one program.</summary>
        public static int StateSize => (int)sf_state_size();
        /// <summary>Enough for any character. A large one, or one with modifiers, may need more than StateSize.</summary>
        public static int MaxStateSize => (int)sf_max_state_size();
        /// <summary>The size that Save needs for this character now. It is at least StateSize.</summary>
        public int CurrentStateSize => (int)sf_character_state_size(pointer);
        public void Save(byte[] state) => Check(sf_character_save(pointer, state, (uint)state.Length));
        public void Restore(byte[] state) => Check(sf_character_restore(pointer, state, (uint)state.Length));

        /// <summary>The portable form, for files.</summary>
        public byte[] Write() => Written(sf_character_write, pointer);
        /// <summary>The portable form for networks, which needs the same abilities at the other end.</summary>
        public byte[] WriteCompact() => Written(sf_character_write_compact, pointer);
        /// <summary>What a client's Interpolator needs to draw the character after a tick.</summary>
        public byte[] WriteDisplay(World world, uint tick, PoseOf poseOf = null)
        {
            using (Hook hook = Hook.Of(poseOf))
                return Written((IntPtr from, byte[] bytes, uint capacity, out uint size) => sf_character_write_display(
                    from, world.pointer, tick, hook.Function, hook.User, bytes, capacity, out size), pointer);
        }

        public void Read(byte[] bytes) => Check(sf_character_read(pointer, bytes, (uint)bytes.Length));

        public ulong Hash()
        {
            Check(sf_character_hash(pointer, out ulong hash));
            return hash;
        }
    }

    /// <summary>Turns frames of any length into ticks of one length, and loses no short press.</summary>
    public sealed class Clock : Handle
    {
        public Clock(double hz = 60, int maxTicks = 8) : base(sf_clock_destroy) =>
            Check(sf_clock_create(hz, maxTicks, out pointer));

        public double Dt => sf_clock_dt(pointer);
        public double Fraction => sf_clock_fraction(pointer);

        public void AddFrame(double seconds, TickInput input)
        {
            input.Size = TickInput.NativeSize;
            Check(sf_clock_add_frame(pointer, seconds, ref input));
        }

        /// <summary>True while a tick is due.</summary>
        public bool Next(out TickInput input)
        {
            input = new TickInput { Size = TickInput.NativeSize };
            Check(sf_clock_next(pointer, ref input, out int due));
            return due != 0;
        }
    }
}
