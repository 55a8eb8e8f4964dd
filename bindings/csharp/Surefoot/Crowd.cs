using System.Collections.Generic;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Characters that block each other.</summary>
    public sealed class Crowd : Handle
    {
        readonly Dictionary<uint, Character> members = new Dictionary<uint, Character>();

        /// <param name="threads">0 is one for each core. With more than 1, callbacks run on other threads.</param>
        public Crowd(uint threads = 1) : base(sf_crowd_destroy) => Check(sf_crowd_create(threads, out pointer));

        public int Count => members.Count;
        /// <summary>A member's character, which the crowd owns. Using it after the member is removed throws.</summary>
        public Character this[uint id] => members[id];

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
            Check(sf_crowd_add(pointer, character.pointer, id, layer.Hash, out id));
            members[id] = new Character(sf_crowd_character(pointer, id));
            return id;
        }

        public void Remove(uint id)
        {
            Check(sf_crowd_remove(pointer, id));
            members[id].Dispose();
            members.Remove(id);
        }

        /// <summary>Sets a member's input, which is used on every tick until it is changed.</summary>
        public void SetInput(uint id, TickInput input)
        {
            input.Size = TickInput.NativeSize;
            Check(sf_crowd_set_input(pointer, id, ref input));
        }

        public void Step(World world, double dt) => Check(sf_crowd_step(pointer, world.pointer, dt));
        public byte[] Write() => Written(sf_crowd_write, pointer);
        public byte[] WriteCompact() => Written(sf_crowd_write_compact, pointer);
        public void Read(byte[] bytes) => Check(sf_crowd_read(pointer, bytes, (uint)bytes.Length));

        public override void Dispose()
        {
            foreach (Character member in members.Values)
                member.Dispose();
            members.Clear();
            base.Dispose();
        }
    }
}
