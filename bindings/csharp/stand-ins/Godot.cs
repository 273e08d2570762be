// What the package uses of Godot, whose own assemblies are on NuGet alone, and a check of the conversions.
using System.Runtime.CompilerServices;
using Surefoot;

namespace Godot;

internal record struct Vector3(float X, float Y, float Z);

internal record struct Vector2(float X, float Y);

internal record struct Quaternion(float X, float Y, float Z, float W);

internal static class Check
{
    [ModuleInitializer]
    internal static void Conversions()
    {
        var (solid, flat, turn) = (new Vector3(1, 2, 3), new Vector2(1, 2), new Quaternion(1, 2, 3, 4));
        if (solid.ToSurefoot() != (1, 2, 3) || (solid.ToSurefoot().ToGodot(), flat.ToSurefoot().ToGodot(), turn.ToSurefoot().ToGodot()) != (solid, flat, turn))
        {
            throw new System.InvalidOperationException("a conversion changed a vector");
        }
    }
}
