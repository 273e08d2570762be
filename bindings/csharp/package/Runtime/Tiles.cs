#nullable enable

namespace Surefoot
{
    /// <summary>What fills one cell. The default is nothing.</summary>
    public struct Tile
    {
        internal SurefootTile raw;

        /// <summary>Nothing.</summary>
        public static Tile Empty => default;

        /// <summary>A block that fills the cell.</summary>
        public static Tile Solid => new Tile { raw = { kind = Native.TILE_SOLID } };

        /// <summary>Ground that fills the cell up to these shares of its height, from 0 to 1.</summary>
        public static Tile Slope(float left, float right) => new Tile { raw = { kind = Native.TILE_SLOPE, left = left, right = right } };

        /// <summary>Only its top counts, as a one-way platform.</summary>
        public bool OneWay { readonly get => raw.one_way != 0; set => raw.one_way = Native.Flag(value); }

        /// <summary>Its surface's tag.</summary>
        public uint Tag { readonly get => raw.tag; set => raw.tag = value; }
    }

    /// <summary>An unbounded grid of tiles that keeps their outline in a 2D world.</summary>
    public sealed class TileGrid : NativeObject
    {
        /// <summary>Cell (x, y) begins at origin + (x, y) * size. The axes tell which side of a tile is its top.</summary>
        public TileGrid(Vec2 origin, Vec2 size, Axes2 axes, uint layers = 1) : base(Native.tile_grid_new(origin, size, axes, layers)) { }

        /// <summary>Changes a cell. The world follows at the next <see cref="Apply"/>.</summary>
        public void Set(int x, int y, Tile tile) => Native.tile_grid_set(this, x, y, tile.raw);

        /// <summary>Rebuilds the parts of the chunks that have changed. Always give it the same world.</summary>
        public void Apply(World2 world) => Native.tile_grid_apply(this, world);

        /// <summary>The cell that holds a point.</summary>
        public (int X, int Y) CellAt(Vec2 point)
        {
            var x = 0;
            var y = Native.tile_grid_cell_at(this, point, ref x);
            return (x, y);
        }
    }
}
