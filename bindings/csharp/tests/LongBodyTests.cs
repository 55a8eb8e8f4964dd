using Surefoot;

/// <summary>Long bodies and riding.</summary>
sealed partial class Tests
{
    public void ARiderMountsAHorseAndDrivesIt()
    {
        settings.Set("abilities.ride.type", "ride");
        using (var horseSettings = new Settings("horse"))
        using (Blueprint horseKind = new Blueprint(horseSettings))
        using (Blueprint riderKind = new Blueprint(settings))
        using (var horse = new Character(horseKind))
        using (var rider = new Character(riderKind, new Vec3(-1, 0, 0)))
        using (var crowd = new Crowd())
        using (var client = new Predictor(rider, new Prediction { Dt = 1.0 / 60 }))
        {
            uint horseId = crowd.Add(horse), riderId = crowd.Add(rider);
            Equal(client.CopyMount(horse, 1).HasValue, false);
            TickInput input = Forward;
            input.Hold("mount");
            crowd.SetInput(riderId, input);
            for (int tick = 0; tick < 61; ++tick)
                crowd.Step(world, 1.0 / 60);
            Equal(crowd[riderId].Seat, horseId);
            client.ReconcileCrowd(world, 60, crowd, riderId);
            Near(client.CopyMount(horse, 1).Value.Position.X, -1);
            Near(horse.Position.Z, -4 + 4.0 / 3);
            Equal(horse.Rider, riderId);
            Equal(horse.LongBodyAt().Gait, AnimalGait.Trot);

            var attitude = new Attitude();
            world.MoveLongBody(horseKind, new Vec3(0, 0, 0), ref attitude, 90, new Vec3(-1, 0, 0), out Ground ground);
            Near(attitude.Yaw, 90);
            Equal(ground.Grounded, true);
        }
    }
}
