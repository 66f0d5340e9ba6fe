extends BenchSuite
## Every public call at three sizes, beside the engine's nearest equivalent.
##
## The calls are repeated on a few samples, so the caches are warm. The other suites are harsher.

const Calls := preload("harness/call_list.gd")
## The last has ten times the cells of the one before.
const SIDES: Array[int] = [32, 324, 1024]

## Many rows share a baseline, which is timed once.
var _baselines: Dictionary[String, Array] = {}


func bench_every_call() -> void:
	var scenes := SIDES.map(func(side: int) -> CallScene: return CallScene.new(maker, side))
	var columns := ["Call", "Baseline"]
	for side in SIDES:
		columns += ["%dx%d" % [side, side], "Baseline"]
	for title: String in Calls.TABLES:
		report.table(title, columns + ["Ratio", "Growth", "Baseline's"], 2)
		for code: String in Calls.TABLES[title]:
			_measure(code, Calls.TABLES[title][code], scenes)
	report.say("\nThe ratio is that at the middle size, and the growth is from there to the last.")


func bench_coverage() -> void:
	var scene := CallScene.new(maker, SIDES[0])
	var untimed := _public_methods()
	var count := untimed.size()
	for table: Dictionary in Calls.TABLES.values():
		for code: String in table:
			for method in Snippet.new(code).methods(scene):
				untimed.erase(method)
	heading("The %d public methods" % count, "")
	limit("timed by no row", untimed.size(), 0, "methods")
	for method in untimed:
		report.row([method])


func _measure(code: String, baseline: String, scenes: Array) -> void:
	var ours := _times(code, scenes)
	if baseline not in _baselines:
		_baselines[baseline] = _times(baseline, scenes)
	var theirs := _baselines[baseline]
	var cells := ["`%s`" % code, "`%s`" % baseline]
	for index in scenes.size():
		cells += [BenchReport.duration(ours[index]), BenchReport.duration(theirs[index])]
	for ratio: float in [theirs[1] / ours[1], ours[2] / ours[1], theirs[2] / theirs[1]]:
		cells.append(BenchReport.amount(ratio, "x"))
	report.row(cells)


func _times(code: String, scenes: Array) -> Array:
	var snippet := Snippet.new(code)
	return scenes.map(snippet.time)


## As "Class.method". A name with a leading underscore is the library's own, or a script's to write.
func _public_methods() -> Array[String]:
	var methods: Array[String] = []
	for type in ClassDB.get_class_list():
		var api := ClassDB.class_get_api_type(type)
		if api in [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]:
			for method in ClassDB.class_get_method_list(type, true):
				if not method.name.begins_with("_"):
					methods.append("%s.%s" % [type, method.name])
	return methods
