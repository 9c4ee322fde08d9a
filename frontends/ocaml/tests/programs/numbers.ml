let () =
  Printf.printf "%d %d %d %d\n" (max_int + 1) (min_int / -1) (-7 / 2) (-7 mod 2);
  Printf.printf "%d %d %d %d\n" (1 lsl 62) (-1 lsr 1) (-8 asr 1) (0b1010 lxor 0o17 lor 0x10);
  Printf.printf "%d %d %g %g\n" (truncate (-2.7)) (int_of_string "-0x1F") (-2. ** 2.) (Float.rem 7.5 2.);
  Printf.printf "%ld %Ld %ld\n" (Int32.add Int32.max_int 1l) (Int64.mul 4294967296L 4294967297L) (Int32.shift_right_logical (-1l) 28);
  Printf.printf "%b %b %d %b\n" (nan = nan) (nan <> nan) (compare nan nan) (0. = -0.);
  Printf.printf "%b %s\n" (int_of_string_opt "4611686018427387904" = None) (string_of_float (float_of_string "0x1.8p1"));
  let fraction, power = frexp 48. in
  Printf.printf "%g %d %g %d\n" fraction power (ldexp 1. (-1074)) (let x = 3 in - x * 2 + 1 - -x)
