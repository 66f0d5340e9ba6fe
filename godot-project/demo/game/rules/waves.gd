class_name Waves
extends RefCounted
## Decides which monsters come, when, and from where on the ring.

signal began
signal cleared
signal spawned(monster: VoidMonster)

## For each wave: rammers, seekers, packs of mites and brutes, in the order of VoidMonster.Breed.
const TABLE: Array[Vector4i] = [
	Vector4i(10, 0, 0, 0),
	Vector4i(6, 9, 0, 0),
	Vector4i(6, 4, 3, 0),
	Vector4i(10, 10, 0, 1),
	Vector4i(4, 6, 6, 0),
	Vector4i(26, 4, 0, 2),
	Vector4i(6, 28, 2, 1),
	Vector4i(10, 10, 9, 2),
	Vector4i(16, 16, 3, 5),
	Vector4i(36, 12, 6, 3),
	Vector4i(14, 36, 10, 4),
	Vector4i(32, 32, 11, 7),
]
const PACK_SIZE := 7
## Monsters' health is multiplied by this with each wave.
const GROWTH := 1.21
const FIRST_REST := 20.0
const REST := 12.0

## How many waves have begun.
var number := 0
## Seconds until the next wave; 0 during one.
var rest := FIRST_REST

var _random: RandomNumberGenerator
var _ring: Array[Vector2i]
var _waiting: Array[VoidMonster.Breed] = []
var _interval := 0.0
var _until_spawn := 0.0


func _init(random: RandomNumberGenerator, ring: Array[Vector2i]) -> void:
	_random = random
	_ring = ring


func is_resting() -> bool:
	return rest > 0.0


func is_last() -> bool:
	return number == TABLE.size()


## How many of a breed the wave under way holds in all, or, between waves, the next one.
func count(breed: VoidMonster.Breed) -> int:
	var index := number if is_resting() and not is_last() else number - 1
	return TABLE[index][breed] * _group_size(breed)


func begin() -> void:
	for breed: VoidMonster.Breed in VoidMonster.Breed.values():
		for group in TABLE[number][breed]:
			_waiting.insert(_random.randi_range(0, _waiting.size()), breed)
	number += 1
	rest = 0.0
	_interval = (12.0 + 1.5 * number) / _waiting.size()
	_until_spawn = 0.0
	began.emit()


func tick(delta: float, monsters_alive: int) -> void:
	if is_resting():
		rest -= delta
		if not is_resting():
			begin()
	elif not _waiting.is_empty():
		_until_spawn -= delta
		if _until_spawn <= 0.0:
			_until_spawn += _interval
			_spawn(_waiting.pop_back())
	elif monsters_alive == 0:
		rest = REST
		cleared.emit()


func _spawn(breed: VoidMonster.Breed) -> void:
	var place := _random.randi_range(0, _ring.size() - 1)
	for member in _group_size(breed):
		var start := _ring[(place + member % 3) % _ring.size()]
		var monster := VoidMonster.new(breed, start, pow(GROWTH, number - 1))
		if breed == VoidMonster.Breed.MITE:
			monster.speed *= _random.randf_range(0.85, 1.21)
			monster.position += Vector2.from_angle(_random.randf() * TAU) * 0.4
		spawned.emit(monster)


func _group_size(breed: VoidMonster.Breed) -> int:
	return PACK_SIZE if breed == VoidMonster.Breed.MITE else 1
