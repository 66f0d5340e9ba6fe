class_name VoidMonster
extends RefCounted
## One attacker: what it is, where it stands and where it is going.

enum Breed { RAMMER, SEEKER, MITE, BRUTE }
## How it finds the beacon: along a Bresenham line, an A* route or a shared field.
enum Way { LINE, ROUTE, FIELD }

const STATS := {
	Breed.RAMMER: {"way": Way.LINE, "size": 1, "health": 15.0, "speed": 1.2, "harm": 1, "pay": 3},
	Breed.SEEKER: {"way": Way.ROUTE, "size": 1, "health": 11.0, "speed": 2.0, "harm": 1, "pay": 3},
	Breed.MITE: {"way": Way.FIELD, "size": 1, "health": 3.0, "speed": 1.7, "harm": 1, "pay": 1},
	Breed.BRUTE: {"way": Way.ROUTE, "size": 2, "health": 90.0, "speed": 0.9, "harm": 4, "pay": 15},
}

var breed: Breed
var way: Way
## The side of its footprint, in cells.
var size: int
var speed: float
var harm: int
var pay: int
var full_health: float
var health: float
## The centre of its footprint, now and one tick ago.
var position: Vector2
var last_position: Vector2
var heading: Vector2
## The top-left cell of the footprint that it stands on or is stepping to.
var cell: Vector2i
## The cells that its present step crosses. Nothing solid is built there.
var claim: Rect2i
## The cells after `cell`, and the revision of the grid that they were planned on.
var ahead: Array[Vector2i] = []
var revision := -1
## Seconds until it can bite again, and since it was last shot.
var cooldown := 0.0
var since_hit := INF


func _init(of_breed: Breed, start: Vector2i, toughness: float) -> void:
	var stats: Dictionary = STATS[of_breed]
	breed = of_breed
	size = stats.size
	speed = stats.speed
	harm = stats.harm
	pay = stats.pay
	full_health = stats.health * toughness
	health = full_health
	cell = start
	claim = footprint_at(start)
	position = center_at(start)
	last_position = position
	heading = -position.normalized()


func footprint_at(corner: Vector2i) -> Rect2i:
	return Rect2i(corner, Vector2i(size, size))


func center_at(corner: Vector2i) -> Vector2:
	return Vector2(corner) + Vector2.ONE * (size - 1) / 2.0
