namespace Surefoot
{
    /// <summary>A request with its details. The static methods make those for modifiers and layered moves, whose
    /// names are the game's own choice.</summary>
    public struct DetailedRequest
    {
        public RequestAction Action;
        /// <summary>An ability, overlay, reaction, modifier or layered move.</summary>
        public string Target;
        public RequestDetails Details;

        public DetailedRequest(RequestAction action, string target, RequestDetails details = default(RequestDetails))
        {
            Action = action;
            Target = target;
            Details = details;
        }

        /// <summary>Multiplies a stat. With 0 seconds, it lasts until it is removed.</summary>
        public static DetailedRequest Multiply(string name, Stat stat, double factor, double seconds = 0) =>
            new DetailedRequest(RequestAction.Multiply, name,
                                new RequestDetails { Stat = stat, Number = factor, Seconds = seconds });

        /// <summary>Adds to a stat, in the unit of its setting.</summary>
        public static DetailedRequest Add(string name, Stat stat, double amount, double seconds = 0) =>
            new DetailedRequest(RequestAction.Add, name,
                                new RequestDetails { Stat = stat, Number = amount, Seconds = seconds });

        /// <summary>Ends every modifier and layered move with that name.</summary>
        public static DetailedRequest Remove(string name) => new DetailedRequest(RequestAction.Remove, name);

        /// <summary>Takes the feet to a mark. If the mark is on a mover, name that as the collider.</summary>
        public static DetailedRequest MoveTo(string name, Vec3 point, double seconds, Vec3 facing = default(Vec3),
                                             uint? collider = null) =>
            new DetailedRequest(RequestAction.MoveTo, name, new RequestDetails
            {
                Point = point, Seconds = seconds, Direction = facing,
                HasCollider = collider.HasValue, Collider = collider ?? 0,
            });

        /// <summary>Jumps to a point. The apex is that height above the start or the point, whichever is
        /// higher.</summary>
        public static DetailedRequest JumpTo(string name, Vec3 point, double height, uint? collider = null) =>
            new DetailedRequest(RequestAction.JumpTo, name, new RequestDetails
            {
                Point = point, Number = height, HasCollider = collider.HasValue, Collider = collider ?? 0,
            });

        public static DetailedRequest MoveAt(string name, Vec3 velocity, double seconds, Blend blend = Blend.Add) =>
            new DetailedRequest(RequestAction.MoveAt, name,
                                new RequestDetails { Direction = velocity, Seconds = seconds, Blend = blend });

        /// <summary>Pushes away from a centre, at a speed that falls to zero at the radius. A negative speed
        /// pulls.</summary>
        public static DetailedRequest RadialPush(string name, Vec3 centre, double speed, double radius, double seconds,
                                                 Blend blend = Blend.Add) =>
            new DetailedRequest(RequestAction.RadialPush, name, new RequestDetails
            {
                Point = centre, Number = speed, Radius = radius, Seconds = seconds, Blend = blend,
            });
    }
}
