using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A client's own character, which runs ahead of the server.</summary>
    public sealed class Predictor : Handle
    {
        /// <param name="settings">Only Dt must be set.</param>
        public Predictor(Character character, Prediction settings) : base(sf_predictor_destroy)
        {
            settings.Size = Prediction.NativeSize;
            Check(sf_predictor_create(character.pointer, ref settings, out pointer));
            Character = new Character(sf_predictor_character(pointer));
        }

        /// <summary>The predicted character. Do not change it, because a replay repeats only the inputs.</summary>
        public Character Character { get; }
        public uint NextTick => sf_predictor_next_tick(pointer);

        public void Step(World world, TickInput input)
        {
            input.Size = TickInput.NativeSize;
            IntPtr self = Idle;
            using (new InUse(this, world))
                Check(sf_predictor_step(self, world.pointer, ref input));
        }

        /// <summary>Takes the server's snapshot from after a tick.</summary>
        public Correction Reconcile(World world, uint tick, byte[] snapshot) => Reconcile(world, tick, snapshot, null);

        /// <param name="rewind">Called before a tick is replayed, to put a source's geometry as it was then.</param>
        public Correction Reconcile(World world, uint tick, byte[] snapshot, Action<uint> rewind)
        {
            var correction = new Correction { Size = Correction.NativeSize };
            using (Hook hook = Hook.Of(rewind))
                Check(sf_predictor_reconcile(pointer, world.pointer, tick, snapshot, (uint)snapshot.Length,
                                             hook.Function, hook.User, ref correction));
            return correction;
        }

        /// <summary>The same with the players nearby, who then block the character. It is the member
        /// <paramref name="own"/> of the crowd.</summary>
        public Correction ReconcileCrowd(World world, uint tick, Crowd crowd, uint own, Action<uint> rewind = null)
        {
            var correction = new Correction { Size = Correction.NativeSize };
            using (Hook hook = Hook.Of(rewind))
                Check(sf_predictor_reconcile_crowd(pointer, world.pointer, tick, crowd.pointer, own, hook.Function,
                                                   hook.User, ref correction));
            return correction;
        }

        /// <summary>This and Change work like a character's, from the next tick on. A replay repeats them.</summary>
        public void Ignore(uint collider, bool ignored = true) =>
            Check(sf_predictor_ignore(pointer, collider, ignored ? 1 : 0));

        public void Change(World world, Blueprint blueprint)
        {
            IntPtr self = Idle;
            using (new InUse(this, world))
                Check(sf_predictor_change(self, world.pointer, blueprint.pointer));
        }

        /// <summary>Takes the server's InputQueue.Margin.</summary>
        public void SteerLead(double margin) => Check(sf_predictor_steer_lead(pointer, margin));
        /// <summary>Multiply each frame's time by this, to keep the lead over the server right.</summary>
        public double Pace => sf_predictor_pace(pointer);

        /// <summary>The inputs that the server has not confirmed, for InputQueue.Read.</summary>
        public byte[] WriteInputs(uint most = 64) =>
            Written((IntPtr from, byte[] bytes, uint capacity, out uint size) =>
                sf_predictor_write_inputs(from, most, bytes, capacity, out size), pointer);

        /// <summary>What to draw, with corrections smoothed.</summary>
        public Pose3 PoseAt(double fraction)
        {
            var pose = new Pose3();
            Check(sf_predictor_pose(pointer, fraction, ref pose));
            return pose;
        }

        /// <summary>Copies the mount that the character rides into a character with the same blueprint, and returns
        /// the pose to draw it at. The result is null if there is no mount.</summary>
        public Pose3? CopyMount(Character into, double fraction)
        {
            var pose = new Pose3();
            Status status = sf_predictor_mount(pointer, fraction, into.Idle, ref pose);
            if (status == Status.NotFound)
                return null;
            Check(status);
            return pose;
        }

        public override void Dispose()
        {
            base.Dispose();
            Character.Dispose();
        }
    }

    /// <summary>A server's store of one client's inputs.</summary>
    public sealed class InputQueue : Handle
    {
        public InputQueue(uint firstTick = 0, uint capacity = 128) : base(sf_input_queue_destroy) =>
            Check(sf_input_queue_create(firstTick, capacity, out pointer));

        public bool Ready => sf_input_queue_ready(pointer) != 0;
        public uint NextTick => sf_input_queue_next_tick(pointer);
        /// <summary>How many inputs Take has had to guess.</summary>
        public uint Missed => sf_input_queue_missed(pointer);
        /// <summary>The fewest ticks that the inputs have lately been ahead by, for Predictor.SteerLead.</summary>
        public int Margin => sf_input_queue_margin(pointer);
        public void Read(byte[] bytes) => Check(sf_input_queue_read(pointer, bytes, (uint)bytes.Length));

        public TickInput Take()
        {
            var input = new TickInput { Size = TickInput.NativeSize };
            Check(sf_input_queue_take(pointer, ref input));
            return input;
        }
    }

    /// <summary>Keeps a character's ticks, for <c>surefoot replay</c>.</summary>
    public sealed class Recorder : Handle
    {
        public Recorder(Character character, World world) : base(sf_recorder_destroy) =>
            Check(sf_recorder_create(character.pointer, world.pointer, out pointer));

        /// <summary>Calls Character.Step, and records the tick.</summary>
        public void Step(Character character, World world, TickInput input, double dt)
        {
            input.Size = TickInput.NativeSize;
            using (new InUse(character, world))
                Check(sf_recorder_step(pointer, character.pointer, world.pointer, ref input, dt));
        }

        public byte[] Write() => Written(sf_recorder_write, pointer);

        /// <param name="kinds">Holds the game's own kinds of ability, if the recording uses any.</param>
        public static ReplayReport Replay(byte[] bytes, Settings kinds = null)
        {
            var report = new ReplayReport { Size = ReplayReport.NativeSize };
            Check(sf_replay(bytes, (uint)bytes.Length, kinds?.pointer ?? IntPtr.Zero, ref report));
            return report;
        }
    }
}
