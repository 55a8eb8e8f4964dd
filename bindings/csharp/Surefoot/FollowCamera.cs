using static Surefoot.Native;

namespace Surefoot
{
    /// <summary>A first-person, third-person and lock-on camera, set by the character's camera settings.</summary>
    public sealed class FollowCamera : Handle
    {
        public FollowCamera() : base(sf_camera_destroy) => Check(sf_camera_create(out pointer));

        /// <summary>Call it once a frame, after the ticks. The camera looks along the -Z of the view's pose.</summary>
        public CameraView Update(Character character, World world, double seconds, double fraction,
                                 CameraInput input = default(CameraInput))
        {
            var view = new CameraView { Size = CameraView.NativeSize };
            input.Size = CameraInput.NativeSize;
            Check(sf_camera_update(pointer, character.pointer, world.pointer, seconds, fraction, ref input, ref view));
            return view;
        }

        /// <summary>Makes the next update jump to where the camera would settle. A teleport or a respawn does this
        /// too.</summary>
        public void Cut() => Check(sf_camera_cut(pointer));
    }

    public partial struct CameraInput
    {
        /// <summary>Sets the player's view, in degrees. The default is the view of the last tick.</summary>
        public void Look(double yaw, double pitch = 0)
        {
            Given |= CameraFlags.Yaw | CameraFlags.Pitch;
            Yaw = yaw;
            Pitch = pitch;
        }

        /// <summary>Keeps a point in view. Pass the resulting Yaw and Pitch to the next tick.</summary>
        public void LockOnTo(Vec3 point)
        {
            Given |= CameraFlags.LockOn;
            LockOn = point;
        }

        /// <summary>Replaces camera.distance. 0 is first person.</summary>
        public void Zoom(double distance)
        {
            Given |= CameraFlags.Distance;
            Distance = distance;
        }
    }
}
