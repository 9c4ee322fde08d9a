class account = object (self)
  val mutable balance = 10
  method private audit = "base"
  method report = Printf.sprintf "%s %d" self#audit balance
end

class sealed : object method report : string end = account

module Bank : sig
  class vault : object method report : string end
end = struct
  class vault = account
end

class overriding = object
  inherit account
  val! mutable balance = 20
  method! private audit = "overridden"
end

class separate = object (self)
  val balance = "earlier"
  inherit sealed
  method audit = "new"
  method own = self#audit ^ " " ^ balance
end

class through_module = object
  inherit Bank.vault
  val balance = 99
  method private audit = balance
end

class published = object
  inherit account
  method virtual audit : string
end

let () =
  List.iter print_endline
    [ (new overriding)#report; (new separate)#report; (new separate)#own; (new through_module)#report; (new published)#audit ]
