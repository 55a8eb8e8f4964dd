using System;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Places a character's pelvis, feet and hands, without a skeleton.</summary>
    public sealed class Presenter : Handle
    {
        /// <summary>The figure is as tall as the character's standing hull.</summary>
        public Presenter() : base(sf_presenter_destroy) => Check(sf_presenter_create(IntPtr.Zero, out pointer));

        public Presenter(Proportions proportions) : base(sf_presenter_destroy)
        {
            proportions.Size = Proportions.NativeSize;
            Check(sf_presenter_create(ref proportions, out pointer));
        }

        /// <summary>Call it once a frame, after the ticks.</summary>
        /// <param name="legs">The left leg and the right of a clip's pose. Null gives a procedural gait.</param>
        public BodyPose Update(Character character, World world, double seconds, double fraction,
                               AnimatedLeg[] legs = null)
        {
            if (legs != null && legs.Length != 2)
                throw new ArgumentException("there must be two legs: the left, and then the right", nameof(legs));
            var pose = new BodyPose { Size = BodyPose.NativeSize };
            Check(sf_presenter_update(pointer, character.pointer, world.pointer, seconds, fraction, legs, ref pose));
            return pose;
        }

        /// <summary>Releases every lock and blend. A teleport or a respawn does this too.</summary>
        public void Cut() => Check(sf_presenter_cut(pointer));

        /// <summary>Steps a copy of the character for up to 10 seconds, and fills up to 64 evenly spaced
        /// points.</summary>
        /// <param name="input">Null is the stick and the buttons of the last tick.</param>
        public static Forecast Predict(Character character, World world, double seconds, double dt,
                                       TrajectoryPoint[] points, TickInput? input = null)
        {
            var coming = new Forecast();
            TickInput given = input.GetValueOrDefault();
            given.Size = TickInput.NativeSize;
            uint count = (uint)points.Length;
            Check(input.HasValue
                ? sf_character_predict(character.pointer, world.pointer, ref given, seconds, dt, points, count,
                                       ref coming)
                : sf_character_predict(character.pointer, world.pointer, IntPtr.Zero, seconds, dt, points, count,
                                       ref coming));
            return coming;
        }
    }

    public partial struct TwoBones
    {
        /// <summary>Bends the limb to a target.</summary>
        /// <param name="pole">The direction in which the joint sticks out. Null keeps the present bend.</param>
        public TwoBoneSolution Solve(Vec3 target, Vec3? pole = null)
        {
            var solution = new TwoBoneSolution();
            TwoBones limb = this;
            Vec3 given = pole.GetValueOrDefault();
            Check(pole.HasValue
                ? sf_solve_two_bones(ref limb, ref target, ref given, ref solution)
                : sf_solve_two_bones(ref limb, ref target, IntPtr.Zero, ref solution));
            return solution;
        }
    }
}
