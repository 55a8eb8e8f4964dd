using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Gives the pose of a source's mover. With null, the world's own collider of that id is used.</summary>
    public delegate Pose3? PoseOf(uint collider);

    /// <summary>Must call the job once for each index below the count, on any threads with 128 kB of stack, and
    /// return when all have.</summary>
    public delegate void ParallelFor(int count, Action<int> job);

    /// <summary>A delegate as a C function pointer and its `user`. Only static methods are passed to the library,
    /// as ahead-of-time compilers require.</summary>
    struct Hook : IDisposable
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int PoseCall(IntPtr user, uint collider, ref Pose3 pose);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void IndexCall(IntPtr user, uint index);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void JobsCall(IntPtr user, uint count, IntPtr job, IntPtr context);

        static readonly PoseCall poseCall = OnPose;
        static readonly IndexCall indexCall = OnIndex;
        static readonly JobsCall jobsCall = OnJobs;

        public IntPtr Function, User;

        public static Hook Of(PoseOf poseOf) => Make(poseOf, poseCall);
        public static Hook Of(Action<uint> action) => Make(action, indexCall);
        public static Hook Of(ParallelFor run) => Make(run, jobsCall);

        public void Dispose()
        {
            if (User != IntPtr.Zero)
                GCHandle.FromIntPtr(User).Free();
            this = default(Hook);
        }

        static Hook Make<Call>(object target, Call call) => target == null ? default(Hook) : new Hook
        {
            Function = Marshal.GetFunctionPointerForDelegate(call), User = GCHandle.ToIntPtr(GCHandle.Alloc(target)),
        };

        static T Target<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target;

        [MonoPInvokeCallback(typeof(PoseCall))]
        static int OnPose(IntPtr user, uint collider, ref Pose3 pose)
        {
            try
            {
                Pose3? found = Target<PoseOf>(user)(collider);
                pose = found ?? pose;
                return found.HasValue ? 1 : 0;
            }
            catch (Exception thrown)
            {
                Native.Defer(thrown);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(IndexCall))]
        static void OnIndex(IntPtr user, uint index)
        {
            try
            {
                Target<Action<uint>>(user)(index);
            }
            catch (Exception thrown)
            {
                Native.Defer(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(JobsCall))]
        static void OnJobs(IntPtr user, uint count, IntPtr job, IntPtr context)
        {
            try
            {
                IndexCall call = Marshal.GetDelegateForFunctionPointer<IndexCall>(job);
                Target<ParallelFor>(user)((int)count, index => call(context, (uint)index));
            }
            catch (Exception thrown)
            {
                Native.Defer(thrown);
            }
        }
    }
}
