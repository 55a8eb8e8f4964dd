using System;
using System.Collections.Generic;
using System.Linq;
using Surefoot;

/// <summary>The rig, the presenter and the camera.</summary>
sealed partial class Tests
{
    static RigBone BoneAt(string name, int parent, double x, double y) =>
        new RigBone(name, parent, new Pose3 { Position = new Vec3(x, y, 0), Rotation = new Quat { W = 1 } });

    /// <summary>A T-pose in centimetres that faces +Z. Bone 2 is a tail, and bones 8 and 14 are the ankles.</summary>
    static List<RigBone> Humanoid()
    {
        var bones = new List<RigBone> { BoneAt("Hips", -1, 0, 93), BoneAt("Head", 0, 0, 62.7), BoneAt("Tail", 0, 0, 1) };
        foreach (int sign in new[] { 1, -1 })
        {
            string side = sign > 0 ? "Left" : "Right";
            int first = bones.Count;
            bones.Add(BoneAt(side + "Arm", 0, 20 * sign, 48));
            bones.Add(BoneAt(side + "ForeArm", first, 28 * sign, 0));
            bones.Add(BoneAt(side + "Hand", first + 1, 26 * sign, 0));
            bones.Add(BoneAt(side + "UpLeg", 0, 10 * sign, 0));
            bones.Add(BoneAt(side + "Leg", first + 3, 0, -43));
            bones.Add(BoneAt(side + "Foot", first + 4, 0, -42));
        }
        return bones;
    }

    static float[] RestOf(List<RigBone> bones) => bones.Select(bone => bone.Rest.Position)
        .SelectMany(p => new[] { (float)p.X, (float)p.Y, (float)p.Z, 0, 0, 0, 1 }).ToArray();

    public void ARigFitsTheHullAndStandsOnTheFloor()
    {
        using (var original = new CharacterRig(Humanoid()))
        using (var rig = new CharacterRig(original))
        {
            Equal(rig.MissingBone, null);
            Run(5);
            BodyPose pose = rig.Update(Hero, world, Dt, 1);
            Equal(pose.State, PoseState.Idle);
            Equal(pose.LeftFoot.Planted && pose.RightFoot.Planted, true);
            Equal(pose.LeftFoot.Surface.Collider, floor);
            rig.ModelPose(out double scale);
            Near(scale, 0.01, 1e-4);
            Near(rig.WorldPose(8).Position.Y, 0.08, 0.01);
            Equal(rig.WorldPose(8).Position.X < 0 && rig.WorldPose(14).Position.X > 0, true);
            Throws<ArgumentException>(() => rig.Update(Hero, world, Dt, 1, new float[7]), "105 floats");
            Throws<SurefootException>(() => rig.GetBones(new float[7]), "15 bones");
        }
        using (var rig = new CharacterRig(Humanoid().Take(14)))
            Equal(rig.MissingBone, "right foot");
    }

    public void ARigPlaysAClipOrTheGamesOwnPose()
    {
        Equal(CharacterRig.FindClip(new[] { "Wave", "Idle_Loop" }, ClipRole.Idle), 1);
        Equal(CharacterRig.FindClip(new[] { "Wave", "Idle_Loop" }, ClipRole.Swim), -1);
        float[] frame = RestOf(Humanoid()), solved = new float[frame.Length];
        const int tailHeight = 2 * CharacterRig.TransformFloats + 1;
        using (var rig = new CharacterRig(Humanoid()))
        {
            frame[tailHeight] = 5;
            rig.SetClip(ClipRole.Idle, 1, frame.Concat(frame).ToArray());
            Near(rig.ClipSpeed(ClipRole.Idle), 0);
            Run(5);
            rig.Update(Hero, world, Dt, 1);
            rig.GetBones(solved);
            Near(solved[tailHeight], 5);
            frame[tailHeight] = 9;
            rig.Cut();
            rig.Update(Hero, world, Dt, 1, frame);
            rig.GetBones(solved);
            Near(solved[tailHeight], 9);
            Throws<ArgumentException>(() => rig.SetClip(ClipRole.Walk, 1, new float[8]), "for each frame");
        }
    }

    public void APresenterReportsFootstepsAndTakesAClipsLegs()
    {
        using (var presenter = new Presenter())
        {
            var pose = new BodyPose();
            int steps = 0;
            for (int i = 0; i < 120; ++i)
            {
                Run(1, Forward);
                pose = presenter.Update(Hero, world, Dt, 1);
                steps += pose.LeftFoot.TouchedDown ? 1 : 0;
            }
            Equal(pose.Gait, Gait.Run);
            Near(pose.Velocity.Z, -5);
            Equal(steps >= 2 && steps <= 6, true);

            Run(30);
            presenter.Cut();
            AnimatedLeg[] legs = new[] { -0.2, 0.2 }.Select(x => new AnimatedLeg
            {
                Hip = new Vec3(x, 0.85, 0), Ankle = new Vec3(x, 0.08, 0), Sole = new Vec3(x, 0, -0.1),
                HasPlanted = true, Planted = x < 0,
            }).ToArray();
            pose = presenter.Update(Hero, world, Dt, 1, legs);
            Equal(pose.LeftFoot.Planted && !pose.RightFoot.Planted, true);
            Near(pose.RightFoot.Pose.Position.X, 0.2);
        }
    }

    public void ATrajectoryStopsAtAWall()
    {
        world.AddBox(new Vec3(-5, 0, -4), new Vec3(5, 3, -3));
        Run(1);
        var points = new TrajectoryPoint[2];
        Presenter.Predict(Hero, world, 1, Dt, points, Forward);
        Near(points[0].Pose.Position.Z, -2.5);
        Near(points[1].Pose.Position.Z, -2.7, 0.006);
        Presenter.Predict(Hero, world, 1, Dt, points);
        Near(points[1].Pose.Position.Z, 0);
    }

    public void TwoBonesMakeATriangleAndAnInertializerHidesASwitch()
    {
        var limb = new TwoBones { Joint = new Vec3(0, -5, 0), End = new Vec3(0, -10, 0), Hinge = new Vec3(1, 0, 0) };
        Vec3 knee = limb.Solve(new Vec3(0, -8, 0), new Vec3(0, 0, -1)).Joint;
        Near(knee.Y, -4);
        Near(knee.Z, -3);
        Near(limb.Solve(new Vec3(0, -8, 0)).End.Y, -8);
        using (var blend = new Inertializer(1))
        {
            blend.Apply(new float[] { 1, 0, 0, 0, 0, 0, 1 }, Dt);
            blend.Transition(0.1);
            var pose = new float[] { 0, 0, 0, 0, 0, 0, 1 };
            blend.Apply(pose, 1e-4);
            Near(pose[0], 1, 0.01);
        }
    }

    public void TheCameraFollowsZoomsAndLocksOn()
    {
        settings.Set("camera.tilt", 0.0);
        Run(1);
        using (var camera = new FollowCamera())
        {
            Near(camera.Update(Hero, world, Dt, 1).Pose.Position.Z, 4);
            var input = new CameraInput();
            input.Look(90);
            input.Zoom(2);
            camera.Cut();
            Near(camera.Update(Hero, world, Dt, 1, input).Pose.Position.X, 2);
            input.Zoom(0);
            input.LockOnTo(new Vec3(9, Hero.Body.EyeHeight, 0));
            camera.Cut();
            CameraView view = camera.Update(Hero, world, Dt, 1, input);
            Near(view.Yaw, -90, 0.1);
            Near(view.Fade, 1);
        }
    }
}
