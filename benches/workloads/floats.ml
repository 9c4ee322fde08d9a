(* Floats in fields (particles on springs) and in locals (the Mandelbrot set). *)
let rounds = 4000

type particle = { mutable x : float; mutable y : float; mutable vx : float; mutable vy : float }

let pull a b =
  let dx = b.x -. a.x and dy = b.y -. a.y in
  let force = 0.01 /. sqrt (dx *. dx +. dy *. dy +. 0.5) in
  a.vx <- a.vx +. dx *. force;
  a.vy <- a.vy +. dy *. force

let move a =
  a.x <- a.x +. a.vx *. 0.01;
  a.y <- a.y +. a.vy *. 0.01

let escape_time cx cy =
  let rec loop x y steps =
    if steps < 50 && x *. x +. y *. y < 4.0 then loop (x *. x -. y *. y +. cx) (2.0 *. x *. y +. cy) (steps + 1)
    else steps
  in
  loop 0.0 0.0 0

let () =
  let particles = Array.init 12 (fun i -> { x = float i *. 1.5; y = float (i * i mod 7) *. 0.75; vx = 0.; vy = 0. }) in
  let steps = ref 0 in
  for round = 0 to rounds - 1 do
    Array.iter (fun a -> Array.iter (pull a) particles) particles;
    Array.iter move particles;
    for column = 0 to 19 do
      steps := !steps + escape_time (float column *. 0.125 -. 2.0) (float (round mod 100) *. 0.02 -. 1.0)
    done
  done;
  let spread = Array.fold_left (fun sum a -> sum +. a.x *. a.x +. a.y *. a.y) 0.0 particles in
  Printf.printf "spread %d\nsteps %d\n" (truncate (spread *. 1000.0)) !steps
