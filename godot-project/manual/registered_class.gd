extends RefCounted
## A class of the library as the engine has it: its public members, and the editor's help for them.

const RegisteredClass := preload("registered_class.gd")
## The library's hidden class, which has no help page.
const RUNTIME := &"BeelineRuntime"
const KINDS: Array[String] = ["member", "method", "signal", "constant"]

var name: String
## How each member is declared. A key is what the help writes to link to it: "method find_route".
var signatures: Dictionary[String, String] = {}
## BBCode under the same keys, and the class's own under "brief_description" and "description".
var help: Dictionary[String, String] = {}


func _init(type: String) -> void:
	name = type
	var accessors: Array[StringName] = []
	for property in ClassDB.class_get_property_list(name, true):
		signatures["member " + property.name] = _property(property)
		accessors.append(ClassDB.class_get_property_getter(name, property.name))
		accessors.append(ClassDB.class_get_property_setter(name, property.name))
	for method in ClassDB.class_get_method_list(name, true):
		var is_private: bool = method.name[0] == "_" and not method.flags & METHOD_FLAG_VIRTUAL
		if not is_private and method.name not in accessors:
			signatures["method " + method.name] = _method(method)
	for declared in ClassDB.class_get_signal_list(name, true):
		signatures["signal " + declared.name] = "signal " + _call(declared)
	for constant in ClassDB.class_get_integer_constant_list(name, true):
		var value := ClassDB.class_get_integer_constant(name, constant)
		signatures["constant " + constant] = "%s = %d" % [constant, value]
	# The engine's order depends on the linker.
	signatures.sort()
	for xml: String in ClassDB.class_call_static(RUNTIME, &"_get_help"):
		if '<class name="%s"' % name in xml:
			_read_help(xml)


## Every public class, by name.
static func all() -> Dictionary[String, RegisteredClass]:
	var classes: Dictionary[String, RegisteredClass] = {}
	for type in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION and type != RUNTIME:
			classes[type] = RegisteredClass.new(type)
	classes.sort()
	return classes


## The names of the members of one of the [constant KINDS].
func names_of(kind: String) -> PackedStringArray:
	var names := PackedStringArray()
	for key in signatures:
		if key.get_slice(" ", 0) == kind:
			names.append(key.get_slice(" ", 1))
	return names


func _property(property: Dictionary) -> String:
	var declaration := "var %s: %s" % [property.name, _type(property)]
	var is_read_only := ClassDB.class_get_property_setter(name, property.name).is_empty()
	# Stored bytes mean nothing to a reader.
	if is_read_only or property.type == TYPE_PACKED_BYTE_ARRAY:
		return declaration
	var default: Variant = ClassDB.class_get_property_default_value(name, property.name)
	return "%s = %s" % [declaration, _literal(default, property)]


func _method(method: Dictionary) -> String:
	var keyword := "static func" if method.flags & METHOD_FLAG_STATIC else "func"
	return "%s %s -> %s" % [keyword, _call(method), _type(method.return)]


func _call(method: Dictionary) -> String:
	var arguments := PackedStringArray()
	for argument: Dictionary in method.args:
		arguments.append("%s: %s" % [argument.name, _type(argument)])
	for index in range(-method.default_args.size(), 0):
		arguments[index] += " = " + _literal(method.default_args[index], method.args[index])
	return "%s(%s)" % [method.name, ", ".join(arguments)]


func _type(property: Dictionary) -> String:
	if property.hint == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % property.hint_string
	if property.class_name:
		return property.class_name.trim_prefix(name + ".")
	return "void" if property.type == TYPE_NIL else type_string(property.type)


func _literal(value: Variant, property: Dictionary) -> String:
	var path: PackedStringArray = property.class_name.split(".")
	if path.size() == 2:
		for constant in ClassDB.class_get_enum_constants(path[0], path[1]):
			if ClassDB.class_get_integer_constant(path[0], constant) == value:
				return constant
	return "INF" if is_same(value, INF) else var_to_str(value)


func _read_help(xml: String) -> void:
	var parser := XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var key := ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT:
			help[key] = (help.get(key, "") + parser.get_node_data()).strip_edges()
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var element := parser.get_node_name()
			if element in KINDS:
				key = element + " " + parser.get_named_attribute_value("name")
			elif not key.contains(" "):
				key = element
