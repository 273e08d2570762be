## Runs each `test_*` function of the suites, in a stage of its own, in 3D and in 2D. One whose name
## ends in `_3d` or `_2d` runs only there. A word after `--` picks the tests whose names hold it.
extends SceneTree

const Stage := preload("stage.gd")
const SUITES: Array[String] = [
	"moving",
	"properties",
	"level",
	"changes",
	"maps",
	"others",
	"drivers",
	"moves",
	"agents",
	"ways",
	"senses",
	"rollback",
	"mistakes",
	"reference"
]

var _errors := Errors.new()


## Keeps the engine's errors, so that a test fails by any that it does not expect.
class Errors:
	extends Logger
	var texts: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		# Jolt warns when the machine is busy.
		if error_type != ERROR_TYPE_WARNING:
			texts.append(code + rationale)


func _initialize() -> void:
	OS.add_logger(_errors)
	await physics_frame
	var word := "".join(OS.get_cmdline_user_args())
	var runs := 0
	var failed := 0
	for suite in SUITES:
		var script: GDScript = load("res://%s.gd" % suite)
		if script == null or not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_") or word and word not in suite + test:
				continue
			for is_flat: bool in [false, true]:
				if not test.ends_with("_3d" if is_flat else "_2d"):
					runs += 1
					failed += 0 if await _passes(script, test, is_flat) else 1
	print("%d runs, %d failed" % [runs, failed])
	OS.remove_logger(_errors)
	quit(0 if runs > 0 and failed == 0 else 1)


func _passes(script: GDScript, test: String, is_flat: bool) -> bool:
	var stage: Stage = script.new()
	stage.name = "Stage"
	stage.is_flat = is_flat
	stage.errors = _errors.texts
	root.add_child(stage)
	await stage.call(test)
	var faults := stage.faults
	if stage.checks == 0:
		faults.append("it checks nothing")
	stage.free()
	await physics_frame
	faults.append_array(_errors.texts)
	_errors.texts.clear()
	for fault in faults:
		print("FAIL %s in %s: %s" % [test, "2D" if is_flat else "3D", fault])
	return faults.is_empty()
