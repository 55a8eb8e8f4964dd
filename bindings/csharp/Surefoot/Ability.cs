using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>Gives an ability's method access to its character. It is valid only during that call.</summary>
    public struct AbilityContext
    {
        /// <summary>For the sf_context functions of Native.</summary>
        public IntPtr Pointer;

        public Situation Situation
        {
            get
            {
                var now = new Situation { Size = Situation.NativeSize };
                CheckInCallback(sf_context_situation(Pointer, ref now));
                return now;
            }
        }

        public Hit Ray(Vec3 from, Vec3 move)
        {
            var hit = new Hit { Size = Hit.NativeSize };
            CheckInCallback(sf_context_ray(Pointer, ref from, ref move, ref hit));
            return hit;
        }

        /// <summary>The value of the setting that Declare returned this number for, with the active overlays
        /// applied.</summary>
        public double Parameter(uint index) => sf_context_parameter(Pointer, index);
        public void Recall(byte[] memory) => CheckInCallback(sf_context_recall(Pointer, memory, (uint)memory.Length));
        public void Remember(byte[] memory) =>
            CheckInCallback(sf_context_remember(Pointer, memory, (uint)memory.Length));
        public void SetVelocity(Vec3 velocity) => CheckInCallback(sf_context_set_velocity(Pointer, ref velocity));
        public void AddVelocity(Vec3 change) => CheckInCallback(sf_context_add_velocity(Pointer, ref change));
        public void LeaveGround() => CheckInCallback(sf_context_leave_ground(Pointer));
        public void Raise(string name, double value = 0) => CheckInCallback(sf_context_raise(Pointer, name, value));
    }

    /// <summary>A game's own kind of ability. One object serves every character, so whatever changes goes
    /// through Remember. What a method throws comes out of the Step that called it.</summary>
    public abstract class Ability
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int AskCall(IntPtr user, IntPtr context);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void ActCall(IntPtr user, IntPtr context);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void UpdateCall(IntPtr user, IntPtr context, ref TickMotion motion);

        // Static, so that they are never collected while the library holds their addresses.
        static readonly AskCall canStart = OnCanStart, canStop = OnCanStop, finished = OnFinished;
        static readonly ActCall start = OnStart, stop = OnStop;
        static readonly UpdateCall update = OnUpdate;

        readonly List<Parameter> parameters = new List<Parameter>();

        // Set these, and call Declare, in the constructor.
        protected TraitFlags Traits { get; set; }
        protected uint MemorySize { get; set; }
        protected double BufferTime { get; set; }
        protected double HeightAdjustment { get; set; }

        /// <summary>Adds a setting, and returns its number for AbilityContext.Parameter.</summary>
        protected uint Declare(string key, double value, double min, double max, string unit = "", string help = "")
        {
            parameters.Add(new Parameter
            {
                key = Allocate(key), unit = Allocate(unit), help = Allocate(help), Value = value, Min = min, Max = max,
            });
            return (uint)parameters.Count - 1;
        }

        public virtual Reason CanStart(AbilityContext context) => Reason.None;
        public virtual Reason CanStop(AbilityContext context) => Reason.None;
        public virtual bool Finished(AbilityContext context) => false;
        public virtual void Start(AbilityContext context) { }
        public virtual void Stop(AbilityContext context) { }
        /// <summary>On each tick while it runs, before the move.</summary>
        public virtual void Update(AbilityContext context, ref TickMotion motion) { }

        internal Status Register(Settings settings, string name)
        {
            GCHandle pinned = GCHandle.Alloc(parameters.ToArray(), GCHandleType.Pinned);
            var kind = new AbilityKind
            {
                Size = AbilityKind.NativeSize, name = Allocate(name), User = GCHandle.ToIntPtr(GCHandle.Alloc(this)),
                Traits = Traits, Memory = MemorySize, BufferTime = BufferTime, HeightAdjustment = HeightAdjustment,
                Parameters = pinned.AddrOfPinnedObject(), ParameterCount = (uint)parameters.Count,
                CanStart = Marshal.GetFunctionPointerForDelegate(canStart),
                CanStop = Marshal.GetFunctionPointerForDelegate(canStop),
                Finished = Marshal.GetFunctionPointerForDelegate(finished),
                Start = Marshal.GetFunctionPointerForDelegate(start),
                Stop = Marshal.GetFunctionPointerForDelegate(stop),
                Update = Marshal.GetFunctionPointerForDelegate(update),
            };
            Status status = sf_settings_add_kind(settings.pointer, ref kind);
            Marshal.FreeHGlobal(kind.name);
            pinned.Free();
            return status;
        }

        static Ability Of(IntPtr user) => (Ability)GCHandle.FromIntPtr(user).Target;

        /// <summary>If the method throws, the result is 255, which means a refusal or that the ability has
        /// finished.</summary>
        static int Ask(IntPtr user, IntPtr context, Func<Ability, AbilityContext, int> call)
        {
            try
            {
                return call(Of(user), new AbilityContext { Pointer = context });
            }
            catch (Exception thrown)
            {
                Defer(thrown);
                return (int)Reason.Custom;
            }
        }

        [MonoPInvokeCallback(typeof(AskCall))]
        static int OnCanStart(IntPtr user, IntPtr context) => Ask(user, context, (a, c) => (int)a.CanStart(c));
        [MonoPInvokeCallback(typeof(AskCall))]
        static int OnCanStop(IntPtr user, IntPtr context) => Ask(user, context, (a, c) => (int)a.CanStop(c));
        [MonoPInvokeCallback(typeof(AskCall))]
        static int OnFinished(IntPtr user, IntPtr context) => Ask(user, context, (a, c) => a.Finished(c) ? 1 : 0);
        [MonoPInvokeCallback(typeof(ActCall))]
        static void OnStart(IntPtr user, IntPtr context) => Ask(user, context, (a, c) => { a.Start(c); return 0; });
        [MonoPInvokeCallback(typeof(ActCall))]
        static void OnStop(IntPtr user, IntPtr context) => Ask(user, context, (a, c) => { a.Stop(c); return 0; });

        [MonoPInvokeCallback(typeof(UpdateCall))]
        static void OnUpdate(IntPtr user, IntPtr context, ref TickMotion motion)
        {
            try
            {
                Of(user).Update(new AbilityContext { Pointer = context }, ref motion);
            }
            catch (Exception thrown)
            {
                Defer(thrown);
            }
        }
    }
}
