// Runs each public method of each class whose name ends in Tests.
using System.Reflection;

// As the manual has it for Godot. Nothing else tells these tests where the library is.
var path = Variable("SUREFOOT_LIBRARY");
System.Runtime.InteropServices.NativeLibrary.SetDllImportResolver(
    typeof(Surefoot.World).Assembly, (_, _, _) => System.Runtime.InteropServices.NativeLibrary.Load(path));

var tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToArray();
var failed = 0;
foreach (var test in tests)
{
    try
    {
        test.Invoke(null, null);
        Console.WriteLine($"ok      {test.Name}");
    }
    catch (TargetInvocationException failure)
    {
        Console.WriteLine($"FAILED  {test.Name}: {failure.InnerException}");
        failed++;
    }
}
Console.WriteLine($"{tests.Length - failed} of {tests.Length} passed");
return failed == 0 && tests.Length > 0 ? 0 : 1;
