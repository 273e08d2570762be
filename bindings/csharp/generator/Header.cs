using System.Text.RegularExpressions;

namespace Surefoot.Generator;

/// <summary>A field or a parameter. <c>Length</c> is that of a fixed array, or empty.</summary>
internal sealed record Variable(string Type, string Name, bool IsPointer, bool IsConst, string Length);

internal sealed record Function(Variable Result, Variable[] Parameters)
{
    /// <summary>Its name without the library's prefix.</summary>
    public string Name => Result.Name["surefoot_".Length..];
}

/// <summary>The declarations of the C header, in the plain form that cbindgen writes.</summary>
internal sealed class Header
{
    public Header(string text)
    {
        text = Regex.Replace(text, "//.*", "");
        Constants = [.. Regex.Matches(text, @"#define (SUREFOOT_\w+) (\d+)").Select(Pair)];
        Aliases = Regex.Matches(text, @"typedef (\w+) (\w+);").Select(Pair).ToDictionary(pair => pair.Second, pair => pair.First);
        Structs = [.. Regex.Matches(text, @"typedef struct (\w+) \{([^}]*)\}").Select(Pair)
            .Select(pair => (pair.First, Variables(pair.Second, ';')))];
        Functions = [.. Regex.Matches(text, @"^([\w *]+surefoot_\w+)\(([^)]*)\);", RegexOptions.Multiline).Select(Pair)
            .Select(pair => new Function(Parse(pair.First), pair.Second == "void" ? [] : Variables(pair.Second, ',')))];
        if (Functions.Length != Regex.Count(text, @"surefoot_\w+\("))
        {
            throw new InvalidDataException("the header has a function in a form that is not known");
        }
    }

    public (string Name, string Value)[] Constants { get; }
    public Dictionary<string, string> Aliases { get; }
    public (string Name, Variable[] Fields)[] Structs { get; }
    public Function[] Functions { get; }

    private static (string First, string Second) Pair(Match match) => (match.Groups[1].Value, match.Groups[2].Value);

    private static Variable[] Variables(string list, char separator) =>
        [.. list.Split(separator, StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries).Select(Parse)];

    private static Variable Parse(string text)
    {
        var parts = Regex.Match(text, @"^(const )?(?:struct )?(\w+) (\*)?(\w+)(?:\[(\d+)\])?$").Groups;
        return parts[0].Success
            ? new Variable(parts[2].Value, parts[4].Value, parts[3].Success, parts[1].Success, parts[5].Value)
            : throw new InvalidDataException($"cannot read `{text}` in the header");
    }
}
