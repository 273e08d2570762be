#nullable enable
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>What happened in one step. Velocities and speeds are in lengths per second.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Report
    {
        private readonly SurefootReport raw;

        internal Report(in SurefootReport raw) => this.raw = raw;

        /// <summary>Where its feet now are.</summary>
        public Vec3 Position => raw.position;

        /// <summary>How it really moved, without being carried or pushed: the velocity to animate by.</summary>
        public Vec3 Velocity => raw.velocity;

        /// <summary>The velocity that it has from a platform.</summary>
        public Vec3 Carried => raw.carried;

        /// <summary>The unit direction that its motor faces; zero if no motor drove this step.</summary>
        public Vec3 Facing => raw.facing;

        /// <summary>What holds it up.</summary>
        public Ground Ground => (Ground)raw.ground;

        /// <summary>It is held up and may jump.</summary>
        public bool IsGrounded => raw.is_grounded != 0;

        /// <summary>The part under it. Null in the air, and on another character.</summary>
        public PartId? GroundPart => PartId.OrNone(raw.ground_part);

        /// <summary>Where it touches the ground; zero in the air.</summary>
        public Vec3 GroundPoint => raw.ground_point;

        /// <summary>The ground's unit normal; zero in the air.</summary>
        public Vec3 GroundNormal => raw.ground_normal;

        /// <summary>The ground's tag; 0 in the air.</summary>
        public uint GroundTag => raw.ground_tag;

        /// <summary>The speed at which it landed, 0 or more, if it did in this step.</summary>
        public float? Landed => Native.Read(raw.landed_speed, raw.landed);

        /// <summary>The normal of the last wall that stopped or turned it, if any did.</summary>
        public Vec3? Wall => raw.wall != default ? raw.wall : (Vec3?)null;

        /// <summary>The moving part that squeezes it with no way out, if any does.</summary>
        public PartId? Crushed => PartId.OrNone(raw.crushed);

        /// <summary>How far its platform turned it about up, in degrees by the right-hand rule.</summary>
        public float Spin => raw.spin;

        /// <summary>The height gained on steps and edges, for a camera to smooth away.</summary>
        public float Climbed => raw.climbed;

        /// <summary>A ceiling ended its rise.</summary>
        public bool HitCeiling => raw.hit_ceiling != 0;
    }

    /// <summary>Something that a character ran into, or landed on.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Bump
    {
        private readonly SurefootBump raw;

        /// <summary>The part touched. Null for another character.</summary>
        public PartId? Part => PartId.OrNone(raw.part);

        /// <summary>The other character's index in the crowd. Null for a part.</summary>
        public int? Character => raw.character != Native.NO_INDEX ? (int)raw.character : (int?)null;

        /// <summary>Where they touched.</summary>
        public Vec3 Point => raw.point;

        /// <summary>The surface's unit normal, toward the character.</summary>
        public Vec3 Normal => raw.normal;

        /// <summary>The surface's tag.</summary>
        public uint Tag => raw.tag;

        /// <summary>The lengths per second at which it wanted to go into the surface, 0 or more.</summary>
        public float Speed => raw.speed;
    }
}
