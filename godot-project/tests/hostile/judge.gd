extends "../harness/error_log.gd"
## Makes a call, and holds it to the rules for misuse: one error, no change and a harmless result.

const Member := preload("member.gd")
## Marks a search that another thread changes.
const IN_BACKGROUND := &"in_background"

var faults: Array[String] = []
## Whether the last call printed an error.
var was_refused := false

var _involved: Array = []


func try(member: Member, receiver: Object, arguments: Array, prefer_typed := false) -> Variant:
	var call := "%s%s" % [member.label(), str(arguments).left(300)]
	_involved = ([receiver] + arguments).filter(_is_ours)
	var before := _involved.map(_state_of)
	# `cargo xtask` hides what is between these marks, unless the engine never gets to the second.
	printerr("<expected>\n", call)
	var result: Variant = member.invoke(receiver, arguments, prefer_typed)
	printerr("</expected>")
	var errors := take()
	was_refused = not errors.is_empty()
	if errors.size() > 1 or was_refused and not errors[0].begins_with(member.label() + ": "):
		faults.append("%s printed %s" % [call, errors])
	if was_refused and not _is_harmless(result):
		faults.append("%s was refused, but returned %s" % [call, result])
	if was_refused and not _is_unchanged(before, arguments):
		faults.append("%s was refused, but changed something" % call)
	if _holds_nan(result):
		faults.append("%s returned %s" % [call, result])
	if member.name.ends_with("_async"):
		result.set_meta(IN_BACKGROUND, true)
	_involved = []
	return result


## A game's logger may use the very objects that are being complained about.
func _on_error() -> void:
	for object: Object in _involved:
		for property in ClassDB.class_get_property_list(object.get_class(), true):
			if property.type in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
				object.set(property.name, object.get(property.name))


func _is_ours(value: Variant) -> bool:
	if not is_instance_valid(value) or value.has_meta(IN_BACKGROUND):
		return false
	return ClassDB.class_get_api_type(value.get_class()) == ClassDB.API_EXTENSION


func _state_of(object: Object) -> Dictionary:
	var state := {}
	for property in ClassDB.class_get_property_list(object.get_class(), true):
		var value: Variant = object.get(property.name)
		state[property.name] = str(value) if value is Array or value is Dictionary else value
	if object.has_method("get_revision"):
		state.revision = object.call("get_revision")
	return state


func _is_unchanged(before: Array, arguments: Array) -> bool:
	for index in before.size():
		var now := _state_of(_involved[index])
		# A script graph's wrong answer ends its search.
		if _involved[index] is PathSearch and now.status == PathRoute.STATUS_FAILED:
			continue
		# A resource that was never edited keeps data that it refused, so that saving it loses nothing.
		if now.has("stored_data") and now.revision == 0 and arguments.size() == 1:
			now.stored_data = before[index].stored_data
		if now != before[index]:
			return false
	return true


func _is_harmless(result: Variant) -> bool:
	if result is Object:
		return result.status == PathRoute.STATUS_FAILED
	return result.is_empty() if typeof(result) >= TYPE_DICTIONARY else not is_same(result, true)


func _holds_nan(result: Variant) -> bool:
	var floats := [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3]
	var is_packed := typeof(result) >= TYPE_PACKED_FLOAT32_ARRAY
	return (typeof(result) in floats or is_packed and result.size() < 999) and "nan" in str(result)
