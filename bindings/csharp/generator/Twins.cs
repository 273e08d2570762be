using System.Text.RegularExpressions;

namespace Surefoot.Generator;

/// <summary>Turns source for 3D into source for 2D, by giving each type and native call the name of its twin.</summary>
internal sealed class Twins
{
    /// <summary>A word, unless it names a member: one that follows a dot, or the type in a public declaration.</summary>
    private const string TypeOrCall =
        @"Native\.\w+|(?<!\.|public (static |readonly )*(?!static|readonly|class|struct|partial)\S+ )\b[A-Z]\w+";

    private readonly Dictionary<string, string> names = new() { ["Vec3"] = "Vec2", ["Eye"] = "Eye2" };

    public Twins(Header header, IEnumerable<string> sources)
    {
        var calls = header.Functions.SelectMany(function => new[] { "Native." + function.Name, "Native." + function.Result.Name });
        foreach (var flat in calls.Concat(header.Structs.Select(type => type.Name)).Where(name => name.Contains('2')))
        {
            names[flat.Replace("2", "")] = flat;
        }
        foreach (var type in sources.SelectMany(source => Regex.Matches(source, @"public [a-z ]*(?:class|struct) (\w+)")))
        {
            names[type.Groups[1].Value] = type.Groups[1].Value + "2";
        }
    }

    public string Flatten(string source) => Regex.Replace(source, TypeOrCall, word => names.GetValueOrDefault(word.Value, word.Value));
}
