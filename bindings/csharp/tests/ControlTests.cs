using System;
using System.Linq;
using Surefoot;

/// <summary>Modifiers, layered moves, requests with data, and the later hooks of an ability.</summary>
sealed partial class Tests
{
    public void AModifierHalvesTheSpeedUntilItIsRemoved()
    {
        Equal(Hero.Request(world, DetailedRequest.Multiply("mud", Stat.Speed, 0.5)).Refused, false);
        Run(60, Forward);
        Near(Hero.Position.Z, -2.5);
        Near(Hero.Velocity.Z, -2.5);
        Equal(Hero.HasModifier("mud") && Hero.Grounded, true);
        Near(Hero.Modified(Stat.Speed, 8), 4);
        TickInput input = Forward;
        input.Request(DetailedRequest.Remove("mud"));
        Run(1, input);
        Equal(Hero.HasModifier("mud"), false);
        Near(Hero.WantedVelocity.Z, -5);
    }

    public void ALayeredMoveInAnInputReachesItsMark()
    {
        var input = new TickInput();
        input.Request(DetailedRequest.MoveTo("door", new Vec3(3, 0, 4), 0.5));
        Run(1, input);
        Equal(Hero.HasLayeredMove("door"), true);
        Run(40);
        Near(Hero.Position.X, 3);
        Near(Hero.Position.Z, 4);
        for (int i = 0; i < 3; ++i)
            input.Request(DetailedRequest.Remove("door"));
        Throws<SurefootException>(() => input.Request(DetailedRequest.Remove("door")), "4 requests");
    }

    sealed class Warp : Ability
    {
        public int Observed, Moves;

        public Warp() => Declare("range", 10, 0, 99, "m");

        public override string Validate(double[] values) => values[0] < 1 ? "range: is too short" : null;
        public override void Start(AbilityContext context) => context.SetPosition(context.RequestDetails.Point);
        public override void Observe(AbilityContext context) => ++Observed;
        public override void AfterMove(AbilityContext context, ref MoveResult move) => Moves += move.Grounded ? 1 : 0;
        public override bool Vetoes(AbilityContext context, Name other) => other == "crouch";
        public override void Animate(AbilityContext context, ref AnimatorValues animator) => animator.AbilityIntData = 77;

        public override Reason CanStart(AbilityContext context)
        {
            Hit hit = context.Overlap(context.RequestDetails.Point);
            if (hit.Found)
                context.Explain("the mark is in a wall", hit.Surface.Collider);
            return hit.Found ? Reason.NoClearance : Reason.None;
        }
    }

    public void AnAbilityReadsItsRequestAndRunsItsHooks()
    {
        var warp = new Warp();
        uint wall = world.AddBox(new Vec3(9, 0, -1), new Vec3(11, 3, 1));
        settings.AddKind("warp", warp).Set("abilities.warp.start", "manual").Set("abilities.warp.priority", 60);
        Func<double, Refusal> to = x => Hero.Request(
            world, new DetailedRequest(RequestAction.Start, "warp", new RequestDetails { Point = new Vec3(x, 0.01, 0) }));
        Equal(to(10).Collider, wall);
        Equal(to(10).Sentence.Contains("in a wall"), true);
        Equal(to(5).Refused, false);
        Run(5);
        Near(Hero.Position.X, 5);
        Equal(warp.Observed, 5);
        Equal(warp.Moves > 0, true);
        Equal(Hero.Animator.AbilityIntData, 77);
        Equal(Hero.TryRequest(world, RequestAction.Start, "crouch"), false);
        using (Settings other = settings.Copy().Set("abilities.warp.range", 0.5))
            Throws<SurefootException>(() => new Blueprint(other), "too short");
        Equal(settings.GetNumber("abilities.warp.range"), 10.0);
    }

    public void AContactHasItsSpeedOfImpact()
    {
        world.AddBox(new Vec3(-5, 0, -2), new Vec3(5, 3, -1));
        for (int i = 0; i < 60 && (Hero.LastMove.Flags & MoveFlags.HitWall) == 0; ++i)
            Run(1, Forward);
        Near(Hero.LastMove.ContactsAt(0).Speed, 5);
    }

    public void AWorldListsCopiesAndMovesAHull()
    {
        ColliderInfo trigger = ColliderInfo.Default;
        trigger.Flags = ColliderFlags.Trigger;
        uint pool = world.AddBox(new Vec3(-1, 0, -1), new Vec3(1, 2, 1), trigger);
        var ids = new uint[4];
        Equal(world.Triggers(Hero.Body.Hull, new Vec3(), ids), 1);
        Equal(ids[0], pool);
        using (var copy = new World(world))
        using (Shape shape = world.ShapeOf(floor))
        {
            copy.Remove(pool);
            Equal(world.Ids().SequenceEqual(new[] { floor, pool }), true);
            Equal(copy.Ids().Single(), floor);
            Near(copy.Bounds().Max.X, 50);
            Equal(shape.Triangles().Length, 9 * 12);
        }
        Ground ground;
        Near(world.MoveHull(blueprint, new Vec3(), new Vec3(2, -1, 0), out ground).Position.X, 2);
        Equal(ground.Grounded, true);
        Near(Quat.About(new Vec3(0, 1, 0), 90).Y, Math.Sqrt(0.5), 1e-12);
    }
}
