using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Surefoot
{
    /// <summary>A call that failed, and changed nothing.</summary>
    public sealed class SurefootException : Exception
    {
        public SurefootException(Status status, string message) : base(message) => Status = status;
        public Status Status { get; }
    }

    /// <summary>The C functions themselves. The classes beside this one are easier to use.</summary>
    public static partial class Native
    {
        public const uint NoCollider = 0xffffffff;

        const string Library = "surefoot_c";
        const CallingConvention Cdecl = CallingConvention.Cdecl;
        // UnmanagedType.LPUTF8Str, which older class libraries do not name.
        const UnmanagedType Utf8 = (UnmanagedType)48;

        /// <summary>The native library's release, such as "0.1.0".</summary>
        public static string Version => Text(sf_version());

        [ThreadStatic] static Exception thrownInCallback;

        [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "sf_world_set_source")]
        internal static extern Status ClearSource(IntPtr world, IntPtr none);

        /// <summary>Throws for an error, or what a callback threw during the call.</summary>
        public static void Check(Status status)
        {
            Exception thrown = thrownInCallback;
            if (thrown != null)
            {
                thrownInCallback = null;
                ExceptionDispatchInfo.Capture(thrown).Throw();
            }
            CheckInCallback(status);
        }

        internal static void CheckInCallback(Status status)
        {
            if (status != Status.Ok)
                throw new SurefootException(status, Text(sf_last_error()));
        }

        /// <summary>An exception must not unwind through the library, so it waits for the call to return.</summary>
        internal static void Defer(Exception thrown) => thrownInCallback = thrownInCallback ?? thrown;

        public static string Text(IntPtr utf8)
        {
            if (utf8 == IntPtr.Zero)
                return null;
            int length = 0;
            while (Marshal.ReadByte(utf8, length) != 0)
                ++length;
            var bytes = new byte[length];
            Marshal.Copy(utf8, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        internal static string Text(byte[] utf8) =>
            utf8 == null ? "" : Encoding.UTF8.GetString(utf8, 0, Array.IndexOf(utf8, (byte)0));

        /// <summary>Free it with Marshal.FreeHGlobal.</summary>
        internal static IntPtr Allocate(string text)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text + '\0');
            IntPtr copy = Marshal.AllocHGlobal(bytes.Length);
            Marshal.Copy(bytes, 0, copy, bytes.Length);
            return copy;
        }

        internal delegate Status Write(IntPtr from, byte[] bytes, uint capacity, out uint size);

        internal static byte[] Written(Write write, IntPtr from)
        {
            Status status = write(from, null, 0, out uint size);
            var bytes = new byte[size];
            Check(status == Status.Capacity ? write(from, bytes, size, out size) : status);
            return bytes;
        }
    }

    /// <summary>A native object. Dispose of it, because there is no finalizer. Using it afterwards throws.</summary>
    public abstract class Handle : IDisposable
    {
        readonly Action<IntPtr> destroy;
        internal IntPtr pointer;
        /// <summary>How many running calls use it. Several threads may share a world.</summary>
        internal int users;

        internal Handle(Action<IntPtr> destroy) => this.destroy = destroy;
        public IntPtr Pointer => pointer;

        /// <summary>The pointer, for a call that would free or overwrite what a running call still needs.</summary>
        internal IntPtr Idle => users == 0 ? pointer : throw new InvalidOperationException(
            $"a callback cannot do this to the {GetType().Name} that called it: wait until that call has returned");

        public virtual void Dispose()
        {
            IntPtr freed = Idle;
            destroy?.Invoke(freed);
            pointer = IntPtr.Zero;
        }
    }

    /// <summary>Marks an object and a world as in use, during a call that may run the game's callbacks.</summary>
    struct InUse : IDisposable
    {
        readonly Handle subject, world;

        public InUse(Handle subject, World world)
        {
            this.subject = subject ?? throw new ArgumentNullException(nameof(subject));
            this.world = world ?? throw new ArgumentNullException(nameof(world));
            Interlocked.Increment(ref subject.users);
            Interlocked.Increment(ref world.users);
        }

        public void Dispose()
        {
            Interlocked.Decrement(ref subject.users);
            Interlocked.Decrement(ref world.users);
        }
    }

    /// <summary>Ahead-of-time compilers look for an attribute of this name on callbacks.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}
