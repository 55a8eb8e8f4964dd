// A game written against release 0.1.0. Do not change it: it must build and pass with every later release.
using System;
using System.Linq;
using Surefoot;

static class Game
{
    const double Dt = 1.0 / 60;
    static readonly TickInput Forward = new TickInput { MoveForward = 1 };

    /// <summary>Rises along a path of its own while its button is down.</summary>
    sealed class Rope : Ability
    {
        readonly uint speed;

        public Rope() => speed = Declare("speed", 1, 0, 10, "m/s");

        public override Reason CanStart(AbilityContext context) =>
            context.Situation.Grounded ? Reason.None : Reason.NotGrounded;

        public override void Update(AbilityContext context, ref TickMotion motion)
        {
            motion.HasPosition = true;
            motion.Position = context.Situation.Position;
            motion.Position.Y += context.Parameter(speed) * context.Situation.Dt;
        }
    }

    static void Check(bool passed, string what)
    {
        if (!passed)
            throw new Exception($"this no longer holds: {what}");
    }

    /// <summary>A hull rests up to 5 mm from what it touches.</summary>
    static void Near(double found, double wanted) => Check(Math.Abs(found - wanted) < 0.006, $"{found} is {wanted}");

    static void Run(Character hero, World world, int ticks, TickInput input = default(TickInput))
    {
        for (int tick = 0; tick < ticks; ++tick)
            hero.Step(world, input, Dt);
    }

    static void Play(Character hero, World world, uint floor)
    {
        ColliderInfo wall = ColliderInfo.Default;
        wall.Id = 9;
        world.SetSource((box, gatherer) =>
        {
            if (gatherer.Begin(wall))
                gatherer.Box(new Pose3 { Position = new Vec3(0, 0, -9) }, new Vec3(5, 5, 1));
        });
        Run(hero, world, 60, Forward);
        Near(hero.Body.Position.Z, -5);
        Near(hero.PoseAt(0.5).Position.Z, -5 + 2.5 * Dt);
        Near(hero.Animator.Speed, 5);
        Run(hero, world, 60, Forward);
        Near(hero.Body.Position.Z, -7.7);
        Check(hero.LastMove.Contacts0.Collider == 9 && hero.Ground.Surface.Collider == floor, "wall and floor");
        Near(world.Ray(new Vec3(0, 1, 0), new Vec3(0, 0, -10)).Fraction, 0.8);
        Check(hero.Request(world, RequestAction.Stop, "crouch").Reason == Reason.NotActive, "the refusal");

        Pose3 pose = world.Collider(floor).Pose;
        pose.Position.X += 0.25;
        world.Move(floor, pose);
        Run(hero, world, 1);
        Near(hero.Body.Position.X, 0.25);
        world.BeginTick();
        Run(hero, world, 1);

        // The manual of 0.1.0 says that a state is 512 bytes.
        var state = new byte[512];
        hero.Save(state);
        byte[] snapshot = hero.Write();
        ulong hash = hero.Hash();
        var input = new TickInput();
        input.Hold("rope");
        Run(hero, world, 60, input);
        Near(hero.Body.Position.Y, 2);
        hero.Restore(state);
        Check(hero.Hash() == hash, "a restored state has its hash");
        input = new TickInput();
        input.Hold("jump");
        Run(hero, world, 1, input);
        Check(Enumerable.Range(0, hero.EventCount).Any(i => hero.Event(i).Type == EventKind.Jumped), "it jumps");
        hero.Read(snapshot);
        Check(hero.Hash() == hash, "a restored snapshot has its hash");
    }

    static void GoOnline(Character hero, World world)
    {
        using (var crowd = new Crowd())
        using (var clock = new Clock(60))
        using (var queue = new InputQueue())
        using (var recorder = new Recorder(hero, world))
        using (var client = new Predictor(hero, new Prediction { Dt = Dt }))
        {
            uint member = crowd.Add(hero);
            crowd.SetInput(member, Forward);
            crowd.Step(world, Dt);
            Near(crowd[member].Body.Position.Z, -5 * Dt);
            clock.AddFrame(5.5 * Dt, Forward);
            while (clock.Next(out TickInput input))
                client.Step(world, input);
            queue.Read(client.WriteInputs());
            while (queue.Ready)
                recorder.Step(hero, world, queue.Take(), Dt);
            Check(client.Reconcile(world, 4, hero.WriteCompact()).Outcome == Outcome.Agreed, "the prediction");
            ReplayReport report = Recorder.Replay(recorder.Write());
            Check(report.Ticks == 5 && report.DifferingTick == 0, "the replay");
        }
    }

    static void Main()
    {
        using (var world = new World())
        using (var settings = new Settings("default"))
        {
            uint floor = world.AddBox(new Vec3(-50, -1, -50), new Vec3(50, 0, 50));
            GoOnline(new Character(Blueprint.Preset("default")), world);
            settings.AddKind("rope", new Rope()).Set("abilities.rope.speed", 2).Set("abilities.rope.priority", 70)
                .Set("abilities.rope.inputs", new[] { "rope" }).Set("abilities.rope.stop", "button_up");
            Check(settings.Table().Any(row => row.Key == "ground.footing"), "the table of settings");
            Play(new Character(new Blueprint(settings), new Vec3(0, 0, 0), 0), world, floor);
            Near(HostSpace.Named("unreal").PointIn(new Vec3(300, 100, 200)).Z, -3);
        }
        Console.WriteLine("C#: the game of release 0.1.0 passed");
    }
}
