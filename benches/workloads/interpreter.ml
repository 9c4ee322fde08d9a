(* A lexer, a parser and a tree-walking evaluator for a small language with closures. *)
let rounds = 100

let source = {|
  let fib fn(n) { if n < 2 { n } { fib(n - 1) + fib(n - 2) } };
  let gcd fn(a, b) { if b = 0 { a } { gcd(b, a % b) } };
  let collatz fn(n) {
    let steps 0;
    while 1 < n { set n if n % 2 = 0 { n / 2 } { 3 * n + 1 }; set steps steps + 1 };
    steps
  };
  let counter fn(count) { fn(step) { set count count + step } };
  let total counter(0);
  let i 1;
  while i < 20 { total(collatz(i + round % 50) * (1 + gcd(i * 12, round))); set i i + 1 };
  total(fib(12))
|}

type kind = Number | Word | Mark | End
type token = { kind : kind; text : string }

let is_digit char = char >= '0' && char <= '9'
let is_letter char = char >= 'a' && char <= 'z'

class lexer source = object (self)
  val mutable position = 0

  method private take_while test =
    let start = position in
    while position < String.length source && test source.[position] do position <- position + 1 done;
    String.sub source start (position - start)

  method next_token =
    ignore (self#take_while (fun char -> char <= ' '));
    if position = String.length source then { kind = End; text = "" }
    else
      match source.[position] with
      | '0' .. '9' -> { kind = Number; text = self#take_while is_digit }
      | 'a' .. 'z' -> { kind = Word; text = self#take_while is_letter }
      | char -> position <- position + 1; { kind = Mark; text = String.make 1 char }
end

type value = Int of int | Closure of (value list -> value)

let to_int = function Int n -> n | Closure _ -> failwith "not a number"

class scope (parent : scope option) = object (self)
  val values : (string, value) Hashtbl.t = Hashtbl.create 4
  method define name value = Hashtbl.replace values name value; value

  method lookup name : value =
    match Hashtbl.find_opt values name with
    | Some value -> value
    | None -> (Option.get parent)#lookup name

  method assign name value =
    if Hashtbl.mem values name then self#define name value else (Option.get parent)#assign name value
end

class virtual node = object (self)
  method virtual evaluate : scope -> value
  method children : node list = []
  method size : int = List.fold_left (fun sum child -> sum + child#size) 1 self#children
  method holds scope = to_int (self#evaluate scope) <> 0
end

class literal value = object
  inherit node
  method evaluate _ = value
end

class variable name = object
  inherit node
  method evaluate scope = scope#lookup name
end

class definition name (value : node) = object
  inherit node
  method! children = [ value ]
  method evaluate scope = scope#define name (value#evaluate scope)
end

class assignment name value = object
  inherit definition name value
  method! evaluate scope = scope#assign name (value#evaluate scope)
end

class virtual binary (left : node) (right : node) = object (self)
  inherit node
  method private virtual combine : int -> int -> int
  method! children = [ left; right ]

  method evaluate scope =
    let a = to_int (left#evaluate scope) in
    Int (self#combine a (to_int (right#evaluate scope)))
end

class add left right = object
  inherit binary left right
  method private combine a b = a + b
end

class subtract left right = object
  inherit binary left right
  method private combine a b = a - b
end

class multiply left right = object
  inherit binary left right
  method private combine a b = a * b
end

class divide left right = object
  inherit binary left right
  method private combine a b = a / b
end

class remainder left right = object
  inherit binary left right
  method private combine a b = a mod b
end

class less left right = object
  inherit binary left right
  method private combine a b = if a < b then 1 else 0
end

class equal left right = object
  inherit binary left right
  method private combine a b = if a = b then 1 else 0
end

class sequence (steps : node list) = object
  inherit node
  method! children = steps
  method evaluate scope = List.fold_left (fun _ step -> step#evaluate scope) (Int 0) steps
end

class conditional (test : node) (consequent : node) (alternative : node) = object
  inherit node
  method! children = [ test; consequent; alternative ]
  method evaluate scope = (if test#holds scope then consequent else alternative)#evaluate scope
end

class loop (test : node) (body : node) = object
  inherit node
  method! children = [ test; body ]

  method evaluate scope =
    while test#holds scope do ignore (body#evaluate scope) done;
    Int 0
end

class lambda parameters (body : node) = object
  inherit node
  method! children = [ body ]

  method evaluate outer =
    Closure (fun values ->
      let scope = new scope (Some outer) in
      List.iter2 (fun name value -> ignore (scope#define name value)) parameters values;
      body#evaluate scope)
end

class call (callee : node) (operands : node list) = object
  inherit node
  method! children = callee :: operands

  method evaluate scope =
    match callee#evaluate scope with
    | Closure apply -> apply (List.map (fun operand -> operand#evaluate scope) operands)
    | Int _ -> failwith "not a function"
end

(* Loosest first. *)
let levels = [|
  [ ("<", new less); ("=", new equal) ];
  [ ("+", new add); ("-", new subtract) ];
  [ ("*", new multiply); ("/", new divide); ("%", new remainder) ];
|]

let rec list_of accept item =
  if accept ")" then []
  else
    let first = item () in
    ignore (accept ",");
    first :: list_of accept item

class reader (lexer : lexer) = object (self)
  val mutable token = lexer#next_token

  method private advance =
    let text = token.text in
    token <- lexer#next_token;
    text

  method private accept text = token.text = text && (ignore self#advance; true)
  method private expect text = if not (self#accept text) then failwith ("expected " ^ text)

  method sequence : node =
    let rec steps () =
      let first = self#statement in
      if self#accept ";" then first :: steps () else [ first ]
    in
    new sequence (steps ())

  method private statement : node =
    if self#accept "let" then let name = self#advance in new definition name (self#expression 0)
    else if self#accept "set" then let name = self#advance in new assignment name (self#expression 0)
    else if self#accept "while" then let test = self#expression 0 in new loop test self#block
    else self#expression 0

  method private block : node =
    self#expect "{";
    let body = self#sequence in
    self#expect "}";
    body

  method private expression level : node =
    let rec extend left =
      match List.assoc_opt token.text levels.(level) with
      | Some operation -> ignore self#advance; extend (operation left (self#expression (level + 1)))
      | None -> left
    in
    if level = Array.length levels then self#calls self#primary else extend (self#expression (level + 1))

  method private calls callee : node =
    if self#accept "(" then self#calls (new call callee (list_of self#accept (fun () -> self#expression 0)))
    else callee

  method private primary : node =
    if token.kind = Number then new literal (Int (int_of_string self#advance))
    else if self#accept "if" then begin
      let test = self#expression 0 in
      let consequent = self#block in
      new conditional test consequent self#block
    end
    else if self#accept "(" then begin
      let inner = self#expression 0 in
      self#expect ")";
      inner
    end
    else if self#accept "fn" then begin
      self#expect "(";
      let parameters = list_of self#accept (fun () -> self#advance) in
      new lambda parameters self#block
    end
    else new variable self#advance
end

let () =
  let nodes = ref 0 and checksum = ref 0 in
  for round = 1 to rounds do
    let program = (new reader (new lexer source))#sequence and globals = new scope None in
    ignore (globals#define "round" (Int round));
    nodes := !nodes + program#size;
    checksum := (!checksum * 31 + to_int (program#evaluate globals)) mod 1_000_003
  done;
  Printf.printf "nodes %d\nchecksum %d\n" !nodes !checksum
