extends RefCounted
## A method, or the setting of a property, that the library has registered.

const Member := preload("member.gd")
## The library's hidden class, which is not for games.
const RUNTIME := &"BeelineRuntime"

var type: StringName
var name: String
## As in [method Object.get_property_list].
var parameters: Array[Dictionary] = []
var default_count := 0
var is_property := false

var _typed_caller: Object


static func classes() -> Array[StringName]:
	var found: Array[StringName] = []
	for candidate in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(candidate) == ClassDB.API_EXTENSION and candidate != RUNTIME:
			found.append(candidate)
	return found


## The members that the class of [param sample] adds to its base.
static func all_of(sample: Object) -> Array[Member]:
	var owner := sample.get_class()
	var members: Array[Member] = []
	# In a release build only an object's own list has the parameters.
	for method in sample.get_method_list():
		var is_virtual: bool = method.flags & METHOD_FLAG_VIRTUAL
		if not is_virtual and ClassDB.class_has_method(owner, method.name, true):
			var member := Member.new(owner, method.name, method.args)
			member.default_count = method.default_args.size()
			member._compile_typed_caller(method)
			members.append(member)
	for property in ClassDB.class_get_property_list(owner, true):
		var member := Member.new(owner, property.name, [property])
		member.is_property = true
		members.append(member)
	return members


func _init(owner: StringName, member_name: String, member_parameters: Array) -> void:
	type = owner
	name = member_name
	parameters.assign(member_parameters)


## How its errors begin.
func label() -> String:
	return "%s.%s%s" % [type, "set_" if is_property else "", name]


## The engine has one way into a method for typed calls and one for all others.
func invoke(receiver: Object, arguments: Array, prefer_typed: bool) -> Variant:
	if is_property:
		receiver.set(name, arguments[0])
		return null
	if prefer_typed and _fits(arguments):
		return _typed_caller.callv("run", [receiver] + arguments)
	return receiver.callv(name, arguments)


func _fits(arguments: Array) -> bool:
	if arguments.size() != parameters.size():
		return false
	for index in arguments.size():
		var value: Variant = arguments[index]
		if typeof(value) != parameters[index].type:
			return false
		if typeof(value) == TYPE_OBJECT:
			if not is_instance_valid(value) or not value.is_class(parameters[index].class_name):
				return false
	return true


func _compile_typed_caller(method: Dictionary) -> void:
	var declared := PackedStringArray(["receiver: " + type])
	var passed := PackedStringArray()
	for parameter in parameters:
		var kind: String = type_string(parameter.type) if parameter.type else "Variant"
		passed.append("a%d" % passed.size())
		declared.append(passed[-1] + ": " + (parameter.class_name if kind == "Object" else kind))
	var callee: String = type if method.flags & METHOD_FLAG_STATIC else "receiver"
	var call := "%s.%s(%s)" % [callee, name, ", ".join(passed)]
	var body := "return " + call if method["return"].type else call + "; return null"
	var script := GDScript.new()
	script.source_code = "func run(%s) -> Variant: %s" % [", ".join(declared), body]
	script.reload()
	_typed_caller = script.new()
