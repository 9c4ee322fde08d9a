(* Call sites that see two classes, and six. *)
let rounds = 2400

class virtual shape = object (self)
  method virtual area : int
  method corners = 4
  method weight = self#area + self#corners
end

class square size = object
  inherit shape
  method area = size * size
end

class oblong size = object
  inherit shape
  method area = size * (size + 3)
end

class triangle size = object
  inherit shape
  method area = size * size / 2
  method! corners = 3
end

class disc size = object
  inherit shape
  method area = size * size * 22 / 7
  method! corners = 0
end

class ring size = object
  inherit disc size as super
  method! area = super#area - size
end

class frame size = object
  inherit square size as super
  method! weight = super#weight + 8
end

let () =
  let kinds = [| new square; new oblong; new triangle; new disc; new ring; new frame |] in
  let mixed = Array.init 600 (fun i -> kinds.((i + i / 7) mod 6) (i mod 19 + 1)) in
  let pairs = Array.init 600 (fun i -> kinds.(i mod 2) (i mod 23 + 1)) in
  let weight = ref 0 and area = ref 0 in
  for _ = 1 to rounds do
    Array.iter (fun shape -> weight := (!weight + shape#weight) mod 1_000_003) mixed;
    Array.iter (fun shape -> area := (!area + shape#area) mod 1_000_003) pairs
  done;
  Printf.printf "weight %d\narea %d\n" !weight !area
