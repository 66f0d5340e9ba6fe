extends Node
## Calls every registered method and property with awkward arguments, in a seeded random order.
##
## It is a scene, so that an exported game can run it too. Its arguments end with a seed and a
## number of calls.

const Judge := preload("judge.gd")
const Limits := preload("limits.gd")
const Member := preload("member.gd")
const Memory := preload("../harness/memory.gd")
const Stock := preload("stock.gd")
const Values := preload("values.gd")
## How many times each member is called before all objects are made anew.
const PASSES_PER_STOCK := 12
## Less than an eighth of the smallest thing that a refused call asks for.
const MOST_REFUSAL_BYTES := 16 << 20
const FAULTS_SHOWN := 20

var _judge := Judge.new()
var _values := Values.new()
var _members: Array[Member] = []
var _calls := 0
var _refusals := 0
## The members that have run without an error, which shows that the arguments get past their checks.
var _accepted := {}


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	seed(int(arguments[-2]))
	_values.random.seed = int(arguments[-2])
	OS.add_logger(_judge)
	var stock := _new_stock()
	for type in Member.classes():
		_members.append_array(Member.all_of(stock.any(type)))
	_exceed_limits(stock.any(&"TileMapLayer"))
	while _calls < int(arguments[-1]):
		for _pass in PASSES_PER_STOCK:
			_call_each_member(stock)
			await get_tree().process_frame
			_judge.faults.append_array(_judge.take())
		stock.free()
		stock = _new_stock()
	OS.remove_logger(_judge)
	_report()


func _new_stock() -> Stock:
	_values.region = Rect2i(0, 0, 12, 12)
	var stock := Stock.new(_values)
	_values.object_source = stock.any
	add_child(stock)
	return stock


func _exceed_limits(layer: TileMapLayer) -> void:
	var calls := Limits.calls(layer)
	var peak_before := Memory.peak()
	var started := Time.get_ticks_usec()
	for call in calls:
		_judge.try(Member.new(call[0].get_class(), call[1], []), call[0], call[2])
		if not _judge.was_refused:
			_judge.faults.append("%s%s was not refused" % [call[1], str(call[2]).left(99)])
	var growth := Memory.peak() - peak_before
	var figures := [calls.size(), (Time.get_ticks_usec() - started) / 1000, growth >> 10]
	print("%d calls past a limit took %d ms and %d KB" % figures)
	if growth > MOST_REFUSAL_BYTES:
		_judge.faults.append("a call past a limit took memory before it was refused")


func _call_each_member(stock: Stock) -> void:
	_members.shuffle()
	for member in _members:
		var receiver := stock.any(member.type)
		_values.awkwardness = _values.pick([0.0, 0.1, 0.5, 1.0])
		_values.region = (receiver if receiver is PathGrid else stock.any(&"PathGrid")).region
		var result: Variant = _judge.try(member, receiver, _arguments(member), _values.chance(0.5))
		_calls += 1
		if _judge.was_refused:
			_refusals += 1
		else:
			_accepted[member] = true
		if not _judge.was_refused or _values.chance(0.2):
			stock.keep(result)
		if _values.chance(0.002):
			_scribble_on(stock.any(&"PathOptions"))


func _arguments(member: Member) -> Array:
	var arguments := member.parameters.map(_values.for_parameter)
	if member.is_property:
		return arguments
	var count := arguments.size() - _values.random.randi_range(0, member.default_count)
	if _values.chance(_values.awkwardness / 20):
		count = _values.random.randi_range(0, arguments.size() + 9)
	if _values.chance(0.5):
		arguments.resize(count)
	return arguments


## The containers of options can be edited without a call.
func _scribble_on(options: PathOptions) -> void:
	if not options.blocked_cells.is_read_only() and not options.blocked_cells.is_typed():
		options.blocked_cells.append(_values.anything())
	options.terrain_costs[_values.of_type(TYPE_INT)] = _values.of_type(TYPE_FLOAT)


func _report() -> void:
	for member in _members:
		if member not in _accepted:
			_judge.faults.append("every call of %s was refused" % member.label())
	for fault: String in _judge.faults.slice(0, FAULTS_SHOWN):
		print("FAILED  ", fault)
	var figures := [_calls, _members.size(), _refusals, _judge.faults.size()]
	print("%d calls of %d members: %d refused, %d faults" % figures)
	get_tree().quit(0 if _judge.faults.is_empty() else 1)
