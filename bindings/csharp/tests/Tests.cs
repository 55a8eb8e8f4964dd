using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Surefoot;

/// <summary>Each public method is a test, with a floor and the default character.</summary>
sealed partial class Tests : IDisposable
{
    const double Dt = 1.0 / 60;
    static readonly TickInput Forward = new TickInput { MoveForward = 1 };

    readonly World world = new World();
    readonly Settings settings = new Settings();
    readonly uint floor;
    Blueprint blueprint;
    Character hero;

    Tests() => floor = world.AddBox(new Vec3(-50, -1, -50), new Vec3(50, 0, 50));

    Character Hero => hero ?? (hero = new Character(blueprint = new Blueprint(settings)));

    static int Main()
    {
        int failed = 0;
        MethodInfo[] tests =
            typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly);
        foreach (MethodInfo test in tests)
        {
            try
            {
                using (var fixture = new Tests())
                    test.Invoke(fixture, null);
            }
            catch (TargetInvocationException thrown)
            {
                ++failed;
                Console.WriteLine($"FAIL {test.Name}: {thrown.InnerException}");
            }
        }
        Console.WriteLine($"C#: {tests.Length - failed} of {tests.Length} tests passed");
        return failed == 0 ? 0 : 1;
    }

    void IDisposable.Dispose()
    {
        foreach (Handle handle in new Handle[] { hero, blueprint, settings, world })
            handle?.Dispose();
    }

    static void Equal<T>(T found, T wanted)
    {
        if (!Equals(found, wanted))
            throw new Exception($"found {found}, wanted {wanted}");
    }

    static void Near(double found, double wanted, double tolerance = 0.005) =>
        Equal(Math.Abs(found - wanted) <= tolerance ? wanted : found, wanted);

    static void Throws<T>(Action call, string words) where T : Exception
    {
        string message = "no exception";
        try { call(); }
        catch (T thrown) { message = thrown.Message; }
        Equal(message.Contains(words) ? words : message, words);
    }

    void Run(int ticks, TickInput input = default(TickInput))
    {
        for (int i = 0; i < ticks; ++i)
            Hero.Step(world, input, Dt);
    }

    void Press(string button)
    {
        var input = new TickInput();
        input.Hold(button);
        Run(1, input);
    }

    public void EveryImportIsInTheLibrary() => Marshal.PrelinkAll(typeof(Native));

    public void WalksJumpsAndTells()
    {
        settings.Set("movement.speed", 4).Set("abilities.jump.speed", 6);
        Run(60, Forward);
        Near(Hero.Body.Position.Z, -4);
        Near(Hero.PoseAt(0.5).Position.Z, -4 + 2 * Dt);
        Near(Hero.Animator.Speed, 4);
        Equal(Hero.Ground.Surface.Collider, floor);
        Equal(Hero.LastMove.Grounded, true);
        Press("jump");
        CharacterEvent jump = Enumerable.Range(0, Hero.EventCount).Select(Hero.Event)
            .Single(one => one.Type == EventKind.Jumped);
        Equal(blueprint.Text(jump.Name), "jump");
        Equal(jump.Value, 6.0);
        Equal(Hero.Body.Grounded, false);
    }

    public void SaysWhyItCannotStand()
    {
        Equal(Hero.Request(world, RequestAction.Start, "crouch").Refused, false);
        Equal(Hero.TryRequest(world, RequestAction.Start, "crouch"), false);
        Equal(Hero.TryRequest(world, RequestAction.OverlayOn, "crouch"), true);
        Equal((AnimatorIndex)Hero.Animator.AbilityIndex, AnimatorIndex.HeightChange);
        uint roof = world.AddBox(new Vec3(-2, 1.5, -2), new Vec3(2, 2, 2));
        Hero.SetDebug(true);
        Press("crouch");
        Equal(Hero.LastRefusal("crouch").Reason, Reason.NoClearance);
        Equal(Hero.LastRefusal("crouch").Sentence, $"there is no room for the hull (collider {roof})");
        Equal(Hero.Drawing(0).Label, "clearance");
    }

    public void ReadsAndWritesSettings()
    {
        settings.Set("abilities.jump.inputs", new[] { "a", "größe" }).Set("motor.up", new double[] { 0, 0, 1 });
        Equal(((object[])settings.Get("abilities.jump.inputs"))[1], "größe");
        Equal(settings.Set("motor.ramp_launch", true).Get("motor.ramp_launch"), true);
        Equal(string.Join(" ", settings.Table().Single(row => row.Key == "ground.footing").Choices), "round flat point");
        Near(Hero.Body.Up.Z, 1);
        Equal(blueprint.Names(NameList.Buttons).Contains("größe"), true);
        Equal(Settings.Presets.Length, 11);
    }

    public void ThrowsWithTheCause()
    {
        Throws<SurefootException>(() => settings.Set("hull.radus", 1), "hull.radius");
        Throws<SurefootException>(() => Hero.Read(Hero.Write().Take(30).ToArray()), "truncated");
        Throws<SurefootException>(() => Shape.Mesh(new float[9], new uint[] { 0, 1, 7 }), "vertex 7");
        world.Dispose();
        Throws<SurefootException>(() => Run(1), "world is null");
    }

    public void MakesCylindersAndHeightFieldsWithHoles()
    {
        using (Shape post = Shape.Cylinder(1, 8))
            world.Add(post);
        Near(world.Ray(new Vec3(0.6, 1, 5), new Vec3(0, 0, -10)).Fraction, 0.42);
        using (Shape field = Shape.HeightField(new float[] { 2, 2, 2, 2, 2, 2 }, 3, 2, 5, new byte[] { 1, 0 }))
            world.Add(field);
        Near(world.Ray(new Vec3(3, 3, 4), new Vec3(0, -4, 0)).Fraction, 0.25);
        Near(world.Ray(new Vec3(1, 3, 4), new Vec3(0, -4, 0)).Fraction, 0.75);
    }

    public void RidesAndRewinds()
    {
        Run(1);
        var state = new byte[Character.StateSize];
        Hero.Save(state);
        byte[] movers = world.WriteMovers();
        var hashes = new ulong[2];
        for (int pass = 0; pass < 2; ++pass)
        {
            Pose3 pose = world.Collider(floor).Pose;
            pose.Position.X += 0.25;
            world.Move(floor, pose);
            Run(1);
            Near(Hero.Body.Position.X, 0.25);
            hashes[pass] = Hero.Hash();
            Hero.Restore(state);
            world.ReadMovers(movers);
        }
        Equal(hashes[1], hashes[0]);
    }

    /// <summary>Makes 64 abilities. Button bN runs ability aN during a walk, and these come after the first 32.</summary>
    void AddManyAbilities()
    {
        for (int i = 0; i < 28; ++i)
        {
            settings.Set($"abilities.k{i}.type", "knockback");
            settings.Set($"abilities.a{i}.type", "speed_change").Set($"abilities.a{i}.inputs", $"b{i}")
                .Set($"abilities.a{i}.multiplier", 1).Set($"abilities.a{i}.cooldown", 5);
        }
    }

    static TickInput Holding(int buttons)
    {
        TickInput input = Forward;
        for (int i = 0; i < buttons; ++i)
            input.Hold($"b{i}");
        return input;
    }

    string Named(ulong mask) =>
        string.Join(" ", blueprint.Names(NameList.Abilities).Where((name, bit) => (mask >> bit & 1) != 0));

    public void TellsOfMoreThan32Abilities()
    {
        AddManyAbilities();
        for (int i = 0; i < 28; ++i)
        {
            TickInput press = Forward;
            press.Hold($"b{i}");
            Run(1, press);
            Equal(Named(Hero.Body.AllAbilities), $"a{i} locomotion");
            Run(1, Forward);
            Run(1, press);
            Equal(Named(Hero.Body.AllRefused), $"a{i}");
        }
        Equal(Array.IndexOf(blueprint.Names(NameList.Abilities), "a0"), 32);
    }

    public void HoldsUpTo32Buttons()
    {
        AddManyAbilities();
        using (var clock = new Clock())
        {
            clock.AddFrame(1.5 * Dt, Holding(28));
            Equal(clock.Next(out TickInput input), true);
            Run(1, input);
        }
        Equal(Enumerable.Range(0, 28).Count(i => Hero.Active($"a{i}")), 28);
        TickInput full = Holding(32);
        full.Hold("b31");
        Equal(full.MoreButtons23, (Name)"b31");
        Throws<SurefootException>(() => Holding(33), "32 buttons");
    }

    public void SavesAStateOfMoreThan512Bytes()
    {
        string[] names = Enumerable.Range(0, 56).Select(i => $"k{i}").ToArray();
        foreach (string name in names)
        {
            settings.Set($"abilities.{name}.type", "knockback").Set($"abilities.{name}.concurrent", true)
                .Set($"abilities.{name}.group", "");
        }
        foreach (string name in names)
            Hero.Request(world, RequestAction.ForceStart, name);
        Run(1, Forward);
        Equal(Hero.CurrentStateSize > Character.StateSize, true);
        Throws<SurefootException>(() => Hero.Save(new byte[Character.StateSize]), "bytes");
        ulong hash = Hero.Hash();
        foreach (int size in new[] { Hero.CurrentStateSize, Character.MaxStateSize })
        {
            var state = new byte[size];
            Hero.Save(state);
            Run(5, Forward);
            Hero.Restore(state);
            Equal(Hero.Hash(), hash);
        }
    }

    public void WalksInUnitysCoordinates()
    {
        HostSpace unity = HostSpace.Named("unity");
        float[] wall = { -5, 0, 3, 5, 0, 3, 0, 9, 3 };
        unity.VerticesIn(wall);
        using (Shape shape = Shape.Mesh(wall, new uint[] { 0, 1, 2 }))
            world.Add(shape);
        Near(world.Ray(new Vec3(0, 1, 0), unity.PointIn(new Vec3(0, 0, 10))).Fraction, 0.3);
        Run(60, Forward);
        Near(unity.PointOut(Hero.Body.Position).Z, 2.7);
        TickInput right = Forward;
        right.Look(unity.YawIn(90));
        Run(12, right);
        Near(unity.PoseOut(Hero.PoseAt(1)).Position.X, 1, 0.05);
        Equal(HostSpace.Named("unreal").PointIn(new Vec3(300, 100, 200)), new Vec3(1, 2, -3));
    }

    public void CollidesThroughACallback()
    {
        ColliderInfo wall = ColliderInfo.Default;
        wall.Id = 9;
        world.SetSource((box, gatherer) =>
        {
            if (gatherer.Begin(wall))
                gatherer.Box(new Pose3 { Position = new Vec3(0, 0, -3) }, new Vec3(5, 5, 1));
        });
        GC.Collect();
        Run(60, Forward);
        Near(Hero.Body.Position.Z, -1.7);
        Equal(Hero.LastMove.Contacts0.Collider, 9u);
        world.SetSource((box, gatherer) => throw new InvalidOperationException("from the callback"));
        Throws<InvalidOperationException>(() => Run(1, Forward), "from the callback");
    }

    sealed class Blink : Ability
    {
        readonly uint distance;
        readonly byte[] used = new byte[1];

        public Blink()
        {
            MemorySize = 1;
            distance = Declare("distance", 1, 0, 10, "m");
        }

        public override Reason CanStart(AbilityContext context)
        {
            context.Recall(used);
            return used[0] == 0 ? Reason.None : Reason.Cooldown;
        }

        public override void Start(AbilityContext context) => context.Remember(new byte[] { 1 });
        public override bool Finished(AbilityContext context) => true;
        public override void Update(AbilityContext context, ref TickMotion motion) =>
            motion.Displacement.Z = context.Situation.Forward.Z * context.Parameter(distance);
    }

    public void RunsAnAbilityOfItsOwn()
    {
        settings.AddKind("blink", new Blink()).Set("abilities.blink.inputs", "blink")
            .Set("abilities.blink.priority", 30).Set("abilities.blink.distance", 3);
        GC.Collect();
        byte[] unused = Hero.Write();
        Press("blink");
        Run(5);
        Near(Hero.Body.Position.Z, -3);
        Equal(Hero.WhyNot(world, "blink").Reason, Reason.Cooldown);
        Hero.Read(unused);
        Equal(Hero.WhyNot(world, "blink").Reason, Reason.None);
    }

    public void PredictsAndIsCorrected()
    {
        using (var client = new Predictor(Hero, new Prediction { Dt = Dt }))
        using (var queue = new InputQueue())
        {
            for (int i = 0; i < 10; ++i)
                client.Step(world, Forward);
            queue.Read(client.WriteInputs());
            Run(1, queue.Take());
            Equal(client.Reconcile(world, 0, Hero.WriteCompact()).Outcome, Outcome.Agreed);
            Hero.AddImpulse(new Vec3(0, 9, 0));
            Run(1, queue.Take());
            Equal(client.Reconcile(world, 1, Hero.WriteCompact()).Field, "position");
            while (queue.Ready)
                Run(1, queue.Take());
            Equal(client.Character.Hash(), Hero.Hash());
            Near(client.PoseAt(1).Position.Y, 0);
        }
    }

    public void RecordsTheTicksOfAClock()
    {
        using (var recorder = new Recorder(Hero, world))
        using (var clock = new Clock(50))
        {
            clock.AddFrame(0.11, Forward);
            while (clock.Next(out TickInput input))
                recorder.Step(Hero, world, input, clock.Dt);
            ReplayReport report = Recorder.Replay(recorder.Write());
            Equal(report.Ticks, 5u);
            Equal(report.DifferingTick, 0u);
        }
    }

    public void ACrowdBlocks()
    {
        using (var crowd = new Crowd())
        {
            crowd.Configure(false, 3);
            uint walker = crowd.Add(Hero);
            Hero.Teleport(new Vec3(0, 0, -2));
            uint other = crowd.Add(Hero);
            crowd.SetInput(walker, Forward);
            for (int i = 0; i < 40; ++i)
                crowd.Step(world, Dt);
            Near(crowd[walker].Body.Position.Z, -1.4, 0.05);
            Character gone = crowd[other];
            crowd.Remove(other);
            Throws<SurefootException>(() => gone.Hash(), "character is null");
        }
    }

    public void ATickMakesNoGarbage()
    {
        Action tick = () =>
        {
            Run(1, Forward);
            Equal(Hero.Body.Grounded ? null : "in the air", null);
        };
        tick();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100; ++i)
            tick();
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
    }
}
