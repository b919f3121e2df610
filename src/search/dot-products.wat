;; Dot products of one 16-bit query with many 8-bit rows. scripts/build.js compiles it; vector-rows.ts calls it.
(module
  (import "table" "memory" (memory 1))

  ;; Replaces each of the row numbers from $list up to $end with that row's product. Row 0 starts at $rows, and
  ;; each has $stride bytes, a multiple of 16. The query starts at address 0.
  (func (export "dots") (param $list i32) (param $end i32) (param $rows i32) (param $stride i32)
    (local $row i32) (local $query i32) (local $queryEnd i32)
    (local $low v128) (local $high v128)
    (local.set $queryEnd (i32.shl (local.get $stride) (i32.const 1)))
    (loop $eachRow
      (local.set $row (i32.add (local.get $rows) (i32.mul (i32.load (local.get $list)) (local.get $stride))))
      (local.set $query (i32.const 0))
      (local.set $low (v128.const i32x4 0 0 0 0))
      (local.set $high (v128.const i32x4 0 0 0 0))
      (loop $each16
        (local.set $low (i32x4.add (local.get $low)
          (i32x4.dot_i16x8_s (v128.load8x8_s (local.get $row)) (v128.load (local.get $query)))))
        (local.set $high (i32x4.add (local.get $high)
          (i32x4.dot_i16x8_s (v128.load8x8_s offset=8 (local.get $row)) (v128.load offset=16 (local.get $query)))))
        (local.set $row (i32.add (local.get $row) (i32.const 16)))
        (local.set $query (i32.add (local.get $query) (i32.const 32)))
        (br_if $each16 (i32.lt_u (local.get $query) (local.get $queryEnd))))
      (local.set $low (i32x4.add (local.get $low) (local.get $high)))
      (i32.store (local.get $list)
        (i32.add
          (i32.add (i32x4.extract_lane 0 (local.get $low)) (i32x4.extract_lane 1 (local.get $low)))
          (i32.add (i32x4.extract_lane 2 (local.get $low)) (i32x4.extract_lane 3 (local.get $low)))))
      (local.set $list (i32.add (local.get $list) (i32.const 4)))
      (br_if $eachRow (i32.lt_u (local.get $list) (local.get $end))))))
