using System;
using System.Threading.Tasks;
using Surefoot;

/// <summary>Interpolation, lag compensation, safe inputs, and the rollback of crowds.</summary>
sealed partial class Tests
{
    public void AnInterpolatorDrawsAWalkBehindTheServer()
    {
        Run(1);
        using (var remote = new Interpolator(blueprint, new Interpolation { Dt = Dt }))
        {
            for (uint tick = 0; tick < 120; ++tick)
            {
                Run(1, Forward);
                if (tick % 3 == 0)
                    remote.Read(Hero.WriteDisplay(world, tick, collider => null), tick);
                remote.Advance(Dt, world);
            }
            Vec3 feet = remote.Remote.Pose.Position;
            Equal(remote.Remote.Ready && remote.Active("locomotion"), true);
            Near(feet.Z, -5 * Dt * (remote.Remote.Tick + 1), 0.02);
            Near(remote.Animator.Speed, 5, 0.1);
            Hit hit = remote.Sweep(99, world, null, new Vec3(5, 1, feet.Z), new Vec3(-10, 0, 0));
            Equal(hit.Surface.Collider, 99u);
            Near(hit.Point.X, 0.3);
        }
    }

    public void ACrowdOnTheGamesThreadsRewindsAndKeepsItsHistory()
    {
        using (var crowd = new Crowd())
        using (var checkpoint = new CrowdCheckpoint())
        using (var history = new CrowdHistory())
        {
            int runs = 0;
            crowd.SetJobs((count, job) => { ++runs; Parallel.For(0, count, job); });
            uint walker = crowd.Add(Hero);
            for (int i = 1; i < 300; ++i)
            {
                Hero.Teleport(new Vec3(2 * (i % 20) - 20, 0, 5 + 2 * (i / 20)));
                crowd.Add(Hero);
            }
            crowd.SetInput(walker, Forward);
            crowd.Save(checkpoint);
            ulong before = crowd.Hash();
            for (uint tick = 0; tick < 60; ++tick)
            {
                crowd.Step(world, Dt);
                history.Record(tick, crowd, world);
            }
            Equal(runs > 0, true);
            Vec3 from = new Vec3(5, 1, -2.5), across = new Vec3(-10, 0, 0);
            Equal(crowd.Sweep(world, null, from, across).Found, false);
            Equal(history.Sweep(29, world, null, from, across).Surface.Collider, walker);
            var poses = new Pose3[crowd.Count];
            crowd.Poses(1, poses);
            Equal(poses[0].Position.Z, crowd[crowd.IdAt(0)].Position.Z);
            crowd.Remove(walker);
            crowd.Restore(checkpoint);
            Equal(crowd.Hash(), before);
            Near(crowd[walker].Position.Z, 0);
        }
    }

    public void AReplayRewindsEachTickAndPassesOnWhatThatThrows()
    {
        using (var client = new Predictor(Hero, new Prediction { Dt = Dt }))
        {
            for (int i = 0; i < 10; ++i)
                client.Step(world, Forward.Quantized());
            Run(1);
            int rewinds = 0;
            Equal(client.Reconcile(world, 0, Hero.WriteCompact(), tick => ++rewinds).Replayed, 9u);
            Equal(rewinds >= 9, true);
            Run(1);
            Throws<InvalidOperationException>(() => client.Reconcile(
                world, 1, Hero.WriteCompact(), tick => { throw new InvalidOperationException("no past"); }), "no past");
        }
    }

    public void AServerDropsARequestThatItsPolicyDoesNotAllow()
    {
        var input = new TickInput();
        input.Request(new DetailedRequest(RequestAction.Start, "crouch"));
        Equal(input.MadeSafe().Requests0.Target.Hash, 0u);
        Equal(input.MadeSafe(new InputPolicy { Requests0 = "crouch" }).Requests0.Target, (Name)"crouch");
    }
}
