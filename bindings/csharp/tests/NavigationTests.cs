using System.Linq;
using Surefoot;

/// <summary>Baking, paths and followers.</summary>
sealed partial class Tests
{
    public void AFollowerJumpsOntoACrateUnlessJumpsAreForbidden()
    {
        world.AddBox(new Vec3(-2, 0, -7), new Vec3(2, 0.7, -3));
        var goal = new Vec3(0, 0.7, -5);
        var area = new Bounds3 { Min = new Vec3(-4, -1, -8), Max = new Vec3(4, 2, 2) };
        Run(1);
        uint done = 0;
        using (var baker = new NavBaker(new NavOptions { Bounds = area }) { Progress = percent => done = percent })
        using (Navigator navigator = baker.Bake(world, blueprint))
        using (Navigator stored = baker.Read(world, blueprint, baker.Write(world, navigator)))
        using (var follower = new Follower())
        using (var traffic = new Traffic())
        {
            Equal(done, 100u);
            Equal(stored.Hash(), navigator.Hash());
            NavPath path = navigator.FindPath(new Vec3(), goal);
            Waypoint landing = Enumerable.Range(0, (int)path.WaypointCount).Select(navigator.Waypoint)
                .Single(one => one.HasLink);
            Equal(navigator.Link((int)landing.Link).Kind, LinkKind.Jump);
            stored.SetCost("jump", double.PositiveInfinity);
            Equal(stored.WhyNotReachable(new Vec3(), goal), NavReason.Forbidden);
            Near(stored.NearestReachable(new Vec3(), goal).Value.Y, 0);

            follower.GoTo(goal);
            for (int tick = 0; tick < 180; ++tick)
            {
                traffic.Clear();
                traffic.Add(Hero, follower);
                Run(1, follower.Update(navigator, world, Hero, Dt, traffic));
            }
            Equal(follower.State.Status, FollowStatus.Arrived);
            Near(Hero.Body.Position.Y, 0.7);
            Near(Hero.Body.Position.Z, -5, 0.3);
            Throws<SurefootException>(() => baker.Read(world, blueprint, new byte[3]), "navigation graph");
        }
    }
}
