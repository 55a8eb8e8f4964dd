using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Characters that block each other.</summary>
    public sealed class Crowd : Handle
    {
        readonly Dictionary<uint, Character> members = new Dictionary<uint, Character>();
        Hook jobs;

        /// <param name="threads">0 is one for each core. With more than 1, callbacks run on other threads.</param>
        public Crowd(uint threads = 1) : base(sf_crowd_destroy) => Check(sf_crowd_create(threads, out pointer));

        public int Count => (int)sf_crowd_count(pointer);
        /// <summary>A member's character, which the crowd owns. Using it after the member is removed throws.</summary>
        public Character this[uint id] => members[id];

        /// <summary>The members' ids, in the order that Poses uses. Remove and Restore change it.</summary>
        public uint IdAt(int index) => sf_crowd_id(pointer, (uint)index);

        public CrowdSettings Settings
        {
            get
            {
                var settings = new CrowdSettings { Size = CrowdSettings.NativeSize };
                Check(sf_crowd_settings_get(pointer, ref settings));
                return settings;
            }
        }

        /// <summary>Runs the crowd on a game's own threads. Null returns to the crowd's.</summary>
        public void SetJobs(ParallelFor run)
        {
            jobs.Dispose();
            jobs = Hook.Of(run);
            Check(sf_crowd_set_jobs(pointer, jobs.Function, jobs.User));
        }

        public void Configure(bool standOnHeads, double separationSpeed)
        {
            var settings = new CrowdSettings
            {
                Size = CrowdSettings.NativeSize, StandOnHeads = standOnHeads, SeparationSpeed = separationSpeed,
            };
            Check(sf_crowd_settings_set(pointer, ref settings));
        }

        /// <summary>Adds a copy, and returns its id.</summary>
        public uint Add(Character character, uint id = NoCollider, Name layer = default(Name))
        {
            Check(sf_crowd_add(Idle, character.pointer, id, layer.Hash, out id));
            members[id] = new Character(sf_crowd_character(pointer, id));
            return id;
        }

        public void Remove(uint id)
        {
            Check(sf_crowd_remove(Idle, id));
            members[id].Dispose();
            members.Remove(id);
        }

        /// <summary>Sets a member's input, which is used on every tick until it is changed.</summary>
        public void SetInput(uint id, TickInput input)
        {
            input.Size = TickInput.NativeSize;
            Check(sf_crowd_set_input(pointer, id, ref input));
        }

        public void Step(World world, double dt)
        {
            IntPtr self = Idle;
            using (new InUse(this, world))
                Check(sf_crowd_step(self, world.pointer, dt));
        }

        public byte[] Write() => Written(sf_crowd_write, pointer);
        public byte[] WriteCompact() => Written(sf_crowd_write_compact, pointer);
        public void Read(byte[] bytes) => Check(sf_crowd_read(Idle, bytes, (uint)bytes.Length));

        /// <summary>Writes every member's pose, as Character.PoseAt gives it.</summary>
        public void Poses(double fraction, Pose3[] poses) =>
            Check(sf_crowd_poses(pointer, fraction, poses, (uint)poses.Length));

        public ulong Hash()
        {
            Check(sf_crowd_hash(pointer, out ulong hash));
            return hash;
        }

        public void Save(CrowdCheckpoint checkpoint) => Check(sf_crowd_save(pointer, checkpoint.pointer));

        /// <summary>Members that have joined since are removed, and those that have left come back.</summary>
        public void Restore(CrowdCheckpoint checkpoint)
        {
            Check(sf_crowd_restore(Idle, checkpoint.pointer));
            foreach (uint id in members.Keys.Where(one => sf_crowd_character(pointer, one) == IntPtr.Zero).ToArray())
            {
                members[id].Dispose();
                members.Remove(id);
            }
            for (int i = 0; i < Count; ++i)
            {
                if (!members.ContainsKey(IdAt(i)))
                    members[IdAt(i)] = new Character(sf_crowd_character(pointer, IdAt(i)));
            }
        }

        /// <summary>Like World.Sweep, but it hits the members too. With no hull it is a ray.</summary>
        public Hit Sweep(World world, Hull? hull, Vec3 from, Vec3 move, Filter filter = default(Filter))
        {
            var hit = new Hit { Size = Hit.NativeSize };
            Hull given = hull.GetValueOrDefault();
            filter.Size = Filter.NativeSize;
            Check(hull.HasValue
                ? sf_crowd_sweep(pointer, world.pointer, ref given, ref from, ref move, ref filter, ref hit)
                : sf_crowd_sweep(pointer, world.pointer, IntPtr.Zero, ref from, ref move, ref filter, ref hit));
            return hit;
        }

        public override void Dispose()
        {
            base.Dispose();
            foreach (Character member in members.Values)
                member.Dispose();
            members.Clear();
            jobs.Dispose();
        }
    }

    /// <summary>A whole crowd at one tick, for rollback inside one program.</summary>
    public sealed class CrowdCheckpoint : Handle
    {
        public CrowdCheckpoint() : base(sf_crowd_checkpoint_destroy) => Check(sf_crowd_checkpoint_create(out pointer));
    }
}
