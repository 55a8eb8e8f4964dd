using System;
using Surefoot;

/// <summary>A callback that would free what its own tick is using gets an exception, and not a crash.</summary>
sealed partial class Tests
{
    sealed class Meddler : Ability
    {
        public Action Act;

        public override void Start(AbilityContext context) => Act();
        public override bool Finished(AbilityContext context) => true;
    }

    Meddler AddMeddler(out TickInput press)
    {
        var meddler = new Meddler();
        settings.AddKind("meddle", meddler).Set("abilities.meddle.inputs", "meddle").Set("abilities.meddle.priority", 60);
        press = new TickInput();
        press.Hold("meddle", true);
        return meddler;
    }

    public void ACallbackCannotFreeItsCharacterOrItsWorld()
    {
        Meddler meddler = AddMeddler(out TickInput press);
        Action[] acts =
        {
            () => world.Dispose(), () => world.Remove(floor), () => Hero.Dispose(), () => Hero.Step(world, Forward, Dt),
            () => Hero.Change(world, blueprint),
        };
        foreach (Action act in acts)
        {
            meddler.Act = act;
            Throws<InvalidOperationException>(() => Run(1, press), "a callback cannot");
            Run(30);
            Equal(Hero.Grounded, true);
        }
    }

    public void ACallbackCannotRemoveAMemberOfItsCrowd()
    {
        Meddler meddler = AddMeddler(out TickInput press);
        using (var crowd = new Crowd())
        {
            uint id = crowd.Add(Hero);
            meddler.Act = () => crowd.Remove(id);
            crowd.SetInput(id, press);
            Throws<InvalidOperationException>(() => crowd.Step(world, Dt), "the Crowd that called it");
            Equal(crowd.Count, 1);
        }
    }

    public void ACallbackCanQueryItsWorldAndUseObjectsOfItsOwn()
    {
        double height = 9;
        AddMeddler(out TickInput press).Act = () =>
        {
            using (var other = new Character(blueprint))
                other.Step(world, Forward, Dt);
            height = world.Ray(new Vec3(0, 1, 0), new Vec3(0, -2, 0)).Point.Y;
        };
        Run(1, press);
        Near(height, 0);
    }

    public void ACallbackCannotDisposeOfTheWorldThatIsBeingQueried()
    {
        world.SetSource((box, gatherer) => world.Dispose());
        Throws<InvalidOperationException>(() => world.Ray(new Vec3(0, 1, 0), new Vec3(0, -2, 0)), "the World");
    }

    public void ANullWorldIsNamed() => Throws<ArgumentNullException>(() => Hero.Step(null, Forward, Dt), "world");
}
