class_name Snippet
extends RefCounted
## Times a line of GDScript as a game would run it: typed, and with no [Callable] in between.
##
## The line may use the members of a [CallScene]. If it uses those of a sample, it runs for each
## sample. If it uses [code]flip[/code], it runs with true and then false, to undo its own edit.

const LEAST_USEC := 2000
const ROUNDS := 3
## A round that takes this long is not repeated.
const AMPLE_USEC := 30_000
const TOO_SLOW_TO_WARM_USEC := 300_000
const TEMPLATE := """
func run(passes: int, scene: CallScene, samples: Array, flips: Array[bool]) -> Variant:
	{scene}
	var begin := Time.get_ticks_usec()
	for _pass in passes:
		for sample: CallScene.Sample in samples:
			{sample}
			for flip in flips:
				{code}
	return Time.get_ticks_usec() - begin
"""

var _code: String
var _names: Array[String] = []


func _init(code: String) -> void:
	_code = code
	for found in RegEx.create_from_string(r"(?<![.\w])\w+").search_all(code):
		_names.append(found.get_string())


## Microseconds for one run of the line, without the loops round it.
func time(scene: CallScene) -> float:
	var varies := _locals(scene.samples[0], "sample") != ""
	var samples := scene.samples if varies else scene.samples.slice(0, 1)
	var flips: Array[bool] = [true]
	if "flip" in _names:
		flips.append(false)
	var runners := [_compile(scene, _code), _compile(scene, "pass")]
	var run: Callable = runners[0].run.bind(scene, samples, flips)
	var idle: Callable = runners[1].run.bind(scene, samples, flips)
	var passes := 1
	var best: int = run.call(passes)
	if best < TOO_SLOW_TO_WARM_USEC:
		best = run.call(passes)
	while best < LEAST_USEC:
		passes *= 4
		best = run.call(passes)
	for _round in ROUNDS - 1 if best < AMPLE_USEC else 0:
		best = mini(best, run.call(passes))
	var overhead: int = range(ROUNDS).map(func(_round: int) -> int: return idle.call(passes)).min()
	return maxf(best - overhead, 1.0) / (passes * samples.size() * flips.size())


## The methods that the line calls, as "Class.method", those behind its properties included.
## The object that it calls [code]fresh[/code] is made first, to learn its class.
func methods(scene: CallScene) -> Array[String]:
	var called: Array[String] = []
	for found in RegEx.create_from_string(r"(\w+)\.(\w+)( = )?").search_all(_code):
		var name := found.get_string(1)
		var receiver: Variant = _fresh(scene) if name == "fresh" else scene.get(name)
		var type: String = receiver.get_class() if receiver is Object else name
		var member := found.get_string(2)
		if ClassDB.class_exists(type):
			var accessor := ClassDB.class_get_property_getter(type, member)
			if found.get_string(3):
				accessor = ClassDB.class_get_property_setter(type, member)
			called.append("%s.%s" % [type, String(accessor) if accessor else member])
	return called


func _fresh(scene: CallScene) -> Object:
	var runner := _compile(scene, _code + "; return fresh")
	return runner.run(1, scene, scene.samples, [true] as Array[bool])


## Declares a typed local for each member of [param source] that the line uses.
func _locals(source: Object, source_name: String) -> String:
	var declarations: Array[String] = []
	for property: Dictionary in source.get_script().get_script_property_list():
		if property.name in _names:
			declarations.append("var %s := %s.%s" % [property.name, source_name, property.name])
	return "; ".join(declarations)


func _compile(scene: CallScene, code: String) -> RefCounted:
	var locals := {"scene": _locals(scene, "scene"), "sample": _locals(scene.samples[0], "sample")}
	var script := GDScript.new()
	script.source_code = TEMPLATE.format(locals.merged({"code": code}))
	script.reload()
	return script.new()
