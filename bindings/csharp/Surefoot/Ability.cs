using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Surefoot.Native;

namespace Surefoot
{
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
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int NameCall(IntPtr user, IntPtr context, uint name);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void MoveCall(IntPtr user, IntPtr context, ref MoveResult move);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void AnimateCall(IntPtr user, IntPtr context, ref AnimatorValues animator);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void RideCall(IntPtr user, IntPtr context, ref Ride ride);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate IntPtr ValidateCall(IntPtr user, IntPtr parameters);

        // Static, so that they are never collected while the library holds their addresses.
        static readonly AskCall canStart = OnCanStart, canStop = OnCanStop, finished = OnFinished;
        static readonly ActCall start = OnStart, stop = OnStop;
        static readonly UpdateCall update = OnUpdate;
        static readonly AskCall memoryIsSound = OnMemoryIsSound, canSleep = OnCanSleep;
        static readonly ActCall observe = OnObserve;
        static readonly NameCall allowsExit = OnAllowsExit, vetoes = OnVetoes;
        static readonly MoveCall afterMove = OnAfterMove;
        static readonly AnimateCall animate = OnAnimate;
        static readonly RideCall rideAlong = OnRideAlong;
        static readonly ValidateCall validate = OnValidate;

        /// <summary>The last result of Validate on this thread, which the library reads after the call.</summary>
        [ThreadStatic] static IntPtr problem;

        readonly List<Parameter> parameters = new List<Parameter>();

        // Set these, and call Declare, in the constructor.
        protected TraitFlags Traits { get; set; }
        protected uint MemorySize { get; set; }
        protected double BufferTime { get; set; }
        protected double HeightAdjustment { get; set; }
        /// <summary>Such as "stance" or "hit". Other abilities veto or stop a whole family.</summary>
        protected Name Family { get; set; }
        /// <summary>A kind of zone that carries the character while the ability runs.</summary>
        protected Name FloatsIn { get; set; }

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
        public virtual void AfterMove(AbilityContext context, ref MoveResult move) { }
        /// <summary>At the end of every tick, even if the ability is not running.</summary>
        public virtual void Observe(AbilityContext context) { }
        /// <summary>With TraitFlags.Holds, it is called first in each tick in which the world has movers.</summary>
        public virtual void RideAlong(AbilityContext context, ref Ride ride) { }
        /// <summary>True lets a conflicting ability of lower priority take over now.</summary>
        public virtual bool AllowsExit(AbilityContext context, Name next) => false;
        /// <summary>True keeps another ability from starting. This and the rest cannot read the input or the
        /// world.</summary>
        public virtual bool Vetoes(AbilityContext context, Name other) => false;
        public virtual void Animate(AbilityContext context, ref AnimatorValues animator) { }
        /// <summary>False rejects a state that is being read or restored.</summary>
        public virtual bool MemoryIsSound(AbilityContext context) => true;
        /// <summary>True lets ticks be skipped at rest. The ability must then not depend on elapsed time.</summary>
        public virtual bool CanSleep(AbilityContext context) => false;
        /// <summary>Checks the settings, in the order of Declare, when they are compiled. Return null, or an error
        /// that starts with the key at fault and a colon.</summary>
        public virtual string Validate(double[] values) => null;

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
                AfterMove = IfOverridden(new Changer<MoveResult>(AfterMove), afterMove),
                Observe = IfOverridden(new Action<AbilityContext>(Observe), observe),
                RideAlong = IfOverridden(new Changer<Ride>(RideAlong), rideAlong),
                AllowsExit = IfOverridden(new Func<AbilityContext, Name, bool>(AllowsExit), allowsExit),
                Vetoes = IfOverridden(new Func<AbilityContext, Name, bool>(Vetoes), vetoes),
                Animate = IfOverridden(new Changer<AnimatorValues>(Animate), animate),
                MemoryIsSound = IfOverridden(new Func<AbilityContext, bool>(MemoryIsSound), memoryIsSound),
                CanSleep = IfOverridden(new Func<AbilityContext, bool>(CanSleep), canSleep),
                Validate = IfOverridden(new Func<double[], string>(Validate), validate),
                Family = Family, FloatsIn = FloatsIn,
            };
            Status status = sf_settings_add_kind(settings.pointer, ref kind);
            Marshal.FreeHGlobal(kind.name);
            pinned.Free();
            return status;
        }

        delegate void Changer<T>(AbilityContext context, ref T value);

        /// <summary>The library has its own default for a callback that is null, which also costs nothing.</summary>
        static IntPtr IfOverridden<Call>(Delegate method, Call call) =>
            method.Method.DeclaringType == typeof(Ability) ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(call);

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
        [MonoPInvokeCallback(typeof(ActCall))]
        static void OnObserve(IntPtr user, IntPtr context) => Ask(user, context, (a, c) => { a.Observe(c); return 0; });
        [MonoPInvokeCallback(typeof(AskCall))]
        static int OnMemoryIsSound(IntPtr user, IntPtr context) =>
            Ask(user, context, (a, c) => a.MemoryIsSound(c) ? 1 : 0) == 1 ? 1 : 0;
        [MonoPInvokeCallback(typeof(AskCall))]
        static int OnCanSleep(IntPtr user, IntPtr context) =>
            Ask(user, context, (a, c) => a.CanSleep(c) ? 1 : 0) == 1 ? 1 : 0;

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

        [MonoPInvokeCallback(typeof(MoveCall))]
        static void OnAfterMove(IntPtr user, IntPtr context, ref MoveResult move)
        {
            try
            {
                Of(user).AfterMove(new AbilityContext { Pointer = context }, ref move);
            }
            catch (Exception thrown)
            {
                Defer(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(RideCall))]
        static void OnRideAlong(IntPtr user, IntPtr context, ref Ride ride)
        {
            try
            {
                Of(user).RideAlong(new AbilityContext { Pointer = context }, ref ride);
            }
            catch (Exception thrown)
            {
                Defer(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(AnimateCall))]
        static void OnAnimate(IntPtr user, IntPtr context, ref AnimatorValues animator)
        {
            try
            {
                Of(user).Animate(new AbilityContext { Pointer = context }, ref animator);
            }
            catch (Exception thrown)
            {
                Defer(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(NameCall))]
        static int OnAllowsExit(IntPtr user, IntPtr context, uint name)
        {
            try
            {
                return Of(user).AllowsExit(new AbilityContext { Pointer = context }, new Name { Hash = name }) ? 1 : 0;
            }
            catch (Exception thrown)
            {
                Defer(thrown);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(NameCall))]
        static int OnVetoes(IntPtr user, IntPtr context, uint name)
        {
            try
            {
                return Of(user).Vetoes(new AbilityContext { Pointer = context }, new Name { Hash = name }) ? 1 : 0;
            }
            catch (Exception thrown)
            {
                Defer(thrown);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(ValidateCall))]
        static IntPtr OnValidate(IntPtr user, IntPtr given)
        {
            Marshal.FreeHGlobal(problem);
            problem = IntPtr.Zero;
            try
            {
                var values = new double[Of(user).parameters.Count];
                if (values.Length > 0)
                    Marshal.Copy(given, values, 0, values.Length);
                string text = Of(user).Validate(values);
                problem = text == null ? IntPtr.Zero : Allocate(text);
            }
            catch (Exception thrown)
            {
                Defer(thrown);
            }
            return problem;
        }
    }
}
