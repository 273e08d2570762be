namespace Surefoot.Generator;

/// <summary>
/// The header in C#: its structs, its functions, and for each function a safe call that takes objects, values
/// and spans, sets the structs' sizes, throws on an error and returns the output.
/// </summary>
internal sealed class Declarations(Header header)
{
    private static readonly Dictionary<string, string> Types = new()
    {
        ["void"] = "void",
        ["char"] = "byte",
        ["uint8_t"] = "byte",
        ["int32_t"] = "int",
        ["uint32_t"] = "uint",
        ["uint64_t"] = "ulong",
        ["float"] = "float",
        ["double"] = "double",
        ["SurefootPartId"] = "ulong",
        ["SurefootVec3"] = "Vec3",
        ["SurefootVec2"] = "Vec2",
        ["SurefootQuat"] = "Quat",
    };

    private readonly List<string> lines = [];

    public override string ToString()
    {
        lines.Clear();
        Add(0, "#nullable enable", "#pragma warning disable CS0649 // The library sets the fields of outputs.");
        Add(0, "using System;", "using System.Runtime.InteropServices;", "", "namespace Surefoot", "{");
        foreach (var (name, fields) in header.Structs.Where(type => !Types.ContainsKey(type.Name)))
        {
            Add(1, "[StructLayout(LayoutKind.Sequential)]", $"internal unsafe struct {name}", "{");
            Add(2, [.. fields.Select(field => field.Length == ""
                ? $"internal {TypeOf(field)} {field.Name};"
                : $"internal fixed {TypeOf(field)} {field.Name}[{field.Length}];")]);
            Add(1, "}", "");
        }
        Add(1, "internal static unsafe partial class Native", "{");
        Add(2, [.. header.Constants.Select(constant =>
            $"internal const {(int.TryParse(constant.Value, out _) ? "int" : "uint")} {constant.Name["SUREFOOT_".Length..]} = {constant.Value};")]);
        foreach (var function in header.Functions)
        {
            Add(2, "", "[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]");
            Add(2, $"internal static extern {Raw(function.Result)}({string.Join(", ", function.Parameters.Select(Raw))});");
            if (function.Result.Type == "SurefootResult" && !function.Parameters.Any(HasUnknownLength))
            {
                AddSafeCall(function);
            }
        }
        Add(1, "}");
        Add(0, "}", "");
        return string.Join('\n', lines);
    }

    /// <summary>The header does not say how long these arrays are, so the layer above makes those calls itself.</summary>
    private static bool HasUnknownLength(Variable parameter) => parameter.Type is "void" or "double" || parameter.Name == "reports";

    private static bool IsLength(Variable? parameter) =>
        parameter is { IsPointer: false } && (parameter.Name == "capacity" || parameter.Name.EndsWith("count", StringComparison.Ordinal));

    private void AddSafeCall(Function function)
    {
        List<string> takes = [], before = [], pins = [], passes = [], after = [];
        var (returns, listed) = ("void", "");
        for (var index = 0; index < function.Parameters.Length; index++)
        {
            var (parameter, next) = (function.Parameters[index], function.Parameters.ElementAtOrDefault(index + 1));
            var (type, name) = (TypeOf(parameter), parameter.Name);
            var grows = header.Structs.Any(other => other.Name == type && other.Fields[0].Name == "size");
            if (!parameter.IsPointer && header.Aliases.ContainsKey(parameter.Type) && !Types.ContainsKey(parameter.Type))
            {
                takes.Add($"NativeObject {name}");
                passes.Add($"NativeObject.HandleOf({name}, nameof({name}))");
                after.Add($"GC.KeepAlive({name});");
            }
            else if (!parameter.IsPointer)
            {
                takes.Add($"{type} {name}");
                passes.Add(name);
            }
            else if (IsLength(next))
            {
                takes.Add($"{(parameter.IsConst ? "ReadOnlySpan" : "Span")}<{type}> {name}");
                pins.Add($"fixed ({type}* {name}_ = {name})");
                passes.Add($"{(grows ? $"Sized({name}_)" : name + "_")}, (uint){name}.Length");
                listed = parameter.IsConst ? listed : type;
                index++;
            }
            else
            {
                var pointer = "&" + name;
                if (parameter.IsConst)
                {
                    takes.Add($"{type} {name}");
                }
                else if (next is null)
                {
                    returns = type;
                    before.Add($"{type} {name} = default;");
                    after.Add($"return {name};");
                }
                else
                {
                    takes.Add($"ref {type} {name}");
                    pins.Add($"fixed ({type}* {name}_ = &{name})");
                    pointer = name + "_";
                }
                passes.Add(grows ? $"Sized({pointer})" : pointer);
            }
        }

        var (option, optionPassed) = listed == "" ? ("", "") : (", bool mayNotFit = false", ", mayNotFit");
        Add(2, $"internal static {returns} {function.Name}({string.Join(", ", takes)}{option})", "{");
        Add(3, [.. before, .. pins]);
        Add(pins.Count > 0 ? 4 : 3, $"Check({function.Result.Name}({string.Join(", ", passes)}){optionPassed});");
        Add(3, [.. after]);
        Add(2, "}");
        if (listed != "")
        {
            AddListing(function.Name, takes[0], function.Parameters[0].Name, listed);
        }
    }

    /// <summary>Saves also go to a new array, and other lists to one that is kept and grows.</summary>
    private void AddListing(string function, string takes, string owner, string type)
    {
        if (type == "byte")
        {
            Add(2, $"internal static byte[] {function}({takes})", "{");
            Add(3, $"var bytes = new byte[{function}({owner}, default, true)];", $"{function}({owner}, bytes);", "return bytes;");
        }
        else
        {
            Add(2, $"internal static ReadOnlySpan<{type}> {function}({takes}, ref {type}[] kept)", "{");
            Add(3, $"var count = (int){function}({owner}, kept, true);", $"if (Grow(ref kept, count)) {function}({owner}, kept);");
            Add(3, "return kept.AsSpan(0, count);");
        }
        Add(2, "}");
    }

    private string TypeOf(Variable variable) =>
        Types.GetValueOrDefault(header.Aliases.GetValueOrDefault(variable.Type, variable.Type), variable.Type);

    private string Raw(Variable variable) => $"{TypeOf(variable)}{(variable.IsPointer ? "*" : "")} {variable.Name}";

    private void Add(int depth, params string[] more) =>
        lines.AddRange(more.Select(line => line == "" ? "" : new string(' ', 4 * depth) + line));
}
