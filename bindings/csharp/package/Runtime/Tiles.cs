#nullable enable
using System;

namespace Surefoot
{
    public partial struct Tile
    {
        /// <summary>Nothing.</summary>
        public static Tile Empty => default;

        /// <summary>A block that fills the cell.</summary>
        public static Tile Solid => new Tile(TileKind.Solid);

        /// <summary>Ground that fills the cell up to these shares of its height, from 0 to 1.</summary>
        public static Tile Slope(float left, float right) => new Tile(TileKind.Slope) { Left = left, Right = right };
    }

    public sealed partial class TileGrid
    {
        /// <summary>Cell (x, y) begins at origin + (x, y) * size. The axes tell which side of a tile is its top.</summary>
        public TileGrid(Vec2 origin, Vec2 size, Axes2 axes, uint layers = 1) : base(Native.tile_grid_new(origin, size, axes, layers)) { }

        /// <summary>The cell that holds a point.</summary>
        public unsafe (int X, int Y) CellAt(Vec2 point)
        {
            int x, y;
            Native.Check(Native.surefoot_tile_grid_cell_at(HandleOf(this, "grid"), &point, &x, &y));
            GC.KeepAlive(this);
            return (x, y);
        }
    }
}
