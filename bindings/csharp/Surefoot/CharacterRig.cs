using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A node between a model's root and its joints, in the bind pose.</summary>
    public struct RigBone
    {
        public string Name;
        /// <summary>The parent's index, which may come earlier or later, or -1.</summary>
        public int Parent;
        /// <summary>The transform relative to the parent.</summary>
        public Pose3 Rest;
        /// <summary>The bone's own uniform scale.</summary>
        public double Scale;

        public RigBone(string name, int parent, Pose3 rest, double scale = 1)
        {
            Name = name;
            Parent = parent;
            Rest = rest;
            Scale = scale;
        }
    }

    /// <summary>Plays a model's clips, poses by IK what has no clip, and puts the feet and hands on the world. An
    /// array of transforms has 7 floats for each bone: its position, and then its rotation, relative to its
    /// parent.</summary>
    public sealed class CharacterRig : Handle
    {
        public const int TransformFloats = 7;

        /// <param name="scale">The metres for each unit of the model. 0 makes a humanoid as tall as the standing
        /// hull.</param>
        public CharacterRig(IEnumerable<RigBone> bones, double scale = 0) : base(sf_rig_destroy)
        {
            Check(sf_skeleton_create(out IntPtr skeleton));
            try
            {
                foreach (RigBone bone in bones)
                {
                    Pose3 rest = bone.Rest;
                    Check(sf_skeleton_add_bone(skeleton, bone.Name, bone.Parent, ref rest, bone.Scale));
                    ++BoneCount;
                }
                Check(sf_rig_create(skeleton, scale, out pointer));
            }
            finally
            {
                sf_skeleton_destroy(skeleton);
            }
        }

        /// <summary>A rig for another character, which shares the skeleton and the clips.</summary>
        public CharacterRig(CharacterRig original) : base(sf_rig_destroy)
        {
            Check(sf_rig_copy(original.pointer, out pointer));
            BoneCount = original.BoneCount;
        }

        public int BoneCount { get; }

        /// <summary>A bone that a humanoid needs and the model lacks, or null. Such a model only plays its
        /// clips.</summary>
        public string MissingBone => Text(sf_rig_missing_bone(pointer));

        /// <summary>Whether the skeleton has four legs, whose feet are placed if the character is a long body.</summary>
        public bool IsQuadruped => sf_rig_is_quadruped(pointer) != 0;

        /// <summary>The index of the name that suits a role best, or -1.</summary>
        public static int FindClip(string[] names, ClipRole role)
        {
            IntPtr[] copies = Array.ConvertAll(names, Allocate);
            Status status = sf_find_clip(copies, (uint)copies.Length, role, out int index);
            Array.ForEach(copies, Marshal.FreeHGlobal);
            Check(status);
            return index;
        }

        /// <param name="transforms">Every bone for each of some evenly spaced times, from 0 to the duration
        /// inclusive.</param>
        public void SetClip(ClipRole role, double duration, float[] transforms)
        {
            int stride = TransformFloats * BoneCount;
            if (transforms.Length % stride != 0)
                throw new ArgumentException($"a clip must have {stride} floats for each frame", nameof(transforms));
            Check(sf_rig_set_clip(pointer, role, duration, transforms, (uint)(transforms.Length / stride)));
        }

        /// <summary>The speed at which a clip's feet do not slide, in the model's units a second.</summary>
        public double ClipSpeed(ClipRole role) => sf_rig_clip_speed(pointer, role);

        /// <summary>Call it once a frame, after the ticks.</summary>
        /// <param name="animated">The transforms of the game's own pose. Null plays the rig's clips.</param>
        public BodyPose Update(Character character, World world, double seconds, double fraction,
                               float[] animated = null)
        {
            if (animated != null)
                CheckLength(animated, BoneCount);
            var pose = new BodyPose { Size = BodyPose.NativeSize };
            Check(sf_rig_update(pointer, character.pointer, world.pointer, seconds, fraction, animated, ref pose));
            return pose;
        }

        /// <summary>Releases every lock and blend. A teleport or a respawn does this too.</summary>
        public void Cut() => Check(sf_rig_cut(pointer));

        /// <summary>Copies the solved transforms.</summary>
        public void GetBones(float[] transforms) =>
            Check(sf_rig_bones(pointer, transforms, (uint)(transforms.Length / TransformFloats)));

        /// <summary>Where to put the model's root in the world, and the uniform scale to give it.</summary>
        public Pose3 ModelPose(out double scale)
        {
            var pose = new Pose3();
            Check(sf_rig_model(pointer, ref pose, out scale));
            return pose;
        }

        /// <summary>Where a bone is in the world.</summary>
        public Pose3 WorldPose(int bone)
        {
            var pose = new Pose3();
            Check(sf_rig_world_pose(pointer, (uint)bone, ref pose));
            return pose;
        }

        /// <summary>The native library cannot see an array's length.</summary>
        internal static void CheckLength(float[] transforms, int boneCount)
        {
            if (transforms.Length != TransformFloats * boneCount)
                throw new ArgumentException(
                    $"the transforms must be {TransformFloats * boneCount} floats, not {transforms.Length}");
        }
    }

    /// <summary>Hides a switch between a game's own clips. A rig needs none for the clips that it plays.</summary>
    public sealed class Inertializer : Handle
    {
        readonly int boneCount;

        public Inertializer(int boneCount) : base(sf_inertializer_destroy)
        {
            Check(sf_inertializer_create((uint)boneCount, out pointer));
            this.boneCount = boneCount;
        }

        /// <summary>Says that the next pose comes from another clip. Half of the difference is gone after the
        /// half-life.</summary>
        public void Transition(double halfLife) => Check(sf_inertializer_transition(pointer, halfLife));

        /// <summary>Adds the remaining difference to the transforms. Call it in every frame.</summary>
        public void Apply(float[] transforms, double seconds)
        {
            CharacterRig.CheckLength(transforms, boneCount);
            Check(sf_inertializer_apply(pointer, transforms, seconds));
        }
    }
}
