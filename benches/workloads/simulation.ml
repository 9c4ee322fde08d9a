(* A discrete-event simulation of a workshop whose machines queue jobs, break down and send work back. *)
let duration = 350000

type job = { born : int; urgency : int; mutable queued : int; mutable visits : int }

class type distribution = object method sample : int end
class type acceptor = object method accept : job -> unit end

class virtual event = object
  val mutable time = 0
  val mutable serial = 0
  method time = time
  method serial = serial
  method stamp at number = time <- at; serial <- number
  method virtual fire : unit
end

let before (a : event) (b : event) = if a#time = b#time then a#serial < b#serial else a#time < b#time

(* A binary heap of events, earliest first. *)
class agenda = object (self)
  val mutable events : event array = [||]
  val mutable size = 0
  method first = events.(0)

  method push event =
    if size = Array.length events then events <- Array.append events (Array.make (size + 1) event);
    let rec rise index =
      let parent = (index - 1) / 2 in
      if index > 0 && before event events.(parent) then (events.(index) <- events.(parent); rise parent)
      else events.(index) <- event
    in
    rise size;
    size <- size + 1

  method pop =
    let earliest = self#first in
    size <- size - 1;
    if size > 0 then self#sink events.(size) 0;
    earliest

  method private sink event index =
    let left = index * 2 + 1 in
    let child = if left + 1 < size && before events.(left + 1) events.(left) then left + 1 else left in
    if child < size && before events.(child) event then (events.(index) <- events.(child); self#sink event child)
    else events.(index) <- event
end

class engine = object
  val agenda = new agenda
  val mutable now = 0
  val mutable fired = 0
  val mutable serial = 0
  method now = now
  method fired = fired

  method schedule delay (event : event) =
    serial <- serial + 1;
    event#stamp (now + delay) serial;
    agenda#push event

  method run_until limit =
    while agenda#first#time <= limit do
      let event = agenda#pop in
      now <- event#time;
      fired <- fired + 1;
      event#fire
    done
end

(* A linear congruential generator, so that every language rolls the same numbers. *)
class dice start = object
  val mutable seed = start
  method roll sides = seed <- (seed * 75 + 74) mod 65_537; seed mod sides
end

class fixed (value : int) = object
  method sample = value
end

class uniform (dice : dice) low high = object
  method sample = low + dice#roll (high - low + 1)
end

class ['a] choice (dice : dice) percent (usual : 'a) (rare : 'a) = object
  method private choose = if dice#roll 100 < percent then usual else rare
end

class mixture dice percent usual rare = object (self)
  inherit [distribution] choice dice percent usual rare
  method sample = self#choose#sample
end

class fork dice percent usual rare = object (self)
  inherit [acceptor] choice dice percent usual rare
  method accept job = self#choose#accept job
end

class arrival (engine : engine) (dice : dice) (gap : distribution) (entrance : acceptor) = object (self)
  inherit event
  method fire =
    entrance#accept { born = engine#now; urgency = dice#roll 4; queued = 0; visits = 0 };
    engine#schedule gap#sample (self :> event)
end

class completion station (job : job) = object
  inherit event
  method fire = station#finish job
end

class repair station = object
  inherit event
  method fire = station#repair
end

class breakdown (engine : engine) station (uptime : distribution) = object (self)
  inherit event
  method fire =
    station#break_down;
    engine#schedule 40 (new repair station);
    engine#schedule uptime#sample (self :> event)
end

class tally = object
  val mutable count = 0
  val mutable sum = 0
  val mutable largest = 0

  method add value =
    count <- count + 1;
    sum <- sum + value;
    if value > largest then largest <- value

  method to_string = Printf.sprintf "count %d mean %d max %d" count (sum / count) largest
end

(* A discipline picks the next job from a list that has the newest first. *)
class type discipline = object method pick : job list -> job end

class first_come : discipline = object
  method pick jobs = List.nth jobs (List.length jobs - 1)
end

class last_come : discipline = object
  method pick jobs = List.hd jobs
end

class urgent_first : discipline = object
  method pick jobs =
    List.fold_left (fun best job -> if job.urgency >= best.urgency then job else best) (List.hd jobs) jobs
end

class virtual place name = object
  val times = new tally
  method virtual accept : job -> unit
  method report = name ^ " " ^ times#to_string
end

class sink name (engine : engine) = object
  inherit place name as super
  val mutable visits = 0
  method accept job = times#add (engine#now - job.born); visits <- visits + job.visits
  method! report = Printf.sprintf "%s visits %d" super#report visits
end

class station name (engine : engine) (service : distribution) (discipline : discipline) = object (self)
  inherit place name
  val mutable waiting = []
  val mutable busy = false
  val mutable successor : acceptor option = None
  method feed next = successor <- Some next
  method ready = not busy
  method backlog = List.length waiting + if self#ready then 0 else 1

  method accept job =
    job.queued <- engine#now;
    job.visits <- job.visits + 1;
    waiting <- job :: waiting;
    self#start

  method finish job =
    busy <- false;
    (Option.get successor)#accept job;
    self#start

  method private start =
    if self#ready && waiting <> [] then begin
      let job = discipline#pick waiting in
      waiting <- List.filter (fun other -> other != job) waiting;
      busy <- true;
      times#add (engine#now - job.queued);
      engine#schedule service#sample (new completion self job)
    end
end

class fragile_station name engine service discipline = object (self)
  inherit station name engine service discipline as super
  val mutable broken = false
  val mutable failures = 0
  method! ready = (not broken) && super#ready
  method! report = Printf.sprintf "%s failures %d" super#report failures
  method break_down = broken <- true; failures <- failures + 1
  method repair = broken <- false; self#start
end

class least_loaded (stations : fragile_station list) = object
  method accept job =
    let lighter best next = if next#backlog < best#backlog then next else best in
    (List.fold_left lighter (List.hd stations) (List.tl stations))#accept job
end

let () =
  let engine = new engine and dice = new dice 1 in
  let shipped = new sink "shipped" engine and scrapped = new sink "scrapped" engine in
  let saw = new station "saw" engine (new uniform dice 2 12) (new first_come) in
  let lathe = new fragile_station "lathe" engine (new uniform dice 8 22) (new urgent_first) in
  let mill = new fragile_station "mill" engine (new mixture dice 80 (new fixed 11) (new fixed 35)) (new last_come) in
  let inspection = new station "inspection" engine (new fixed 7) (new urgent_first) in
  let machines = new least_loaded [ lathe; mill ] in
  saw#feed machines;
  lathe#feed (inspection :> acceptor);
  mill#feed (inspection :> acceptor);
  inspection#feed (new fork dice 88 (shipped :> acceptor) (new fork dice 70 machines (scrapped :> acceptor)));
  engine#schedule 0 (new arrival engine dice (new uniform dice 4 18) (saw :> acceptor));
  List.iter (fun each -> engine#schedule 500 (new breakdown engine each (new uniform dice 300 900))) [ lathe; mill ];
  engine#run_until duration;
  Printf.printf "events %d\n" engine#fired;
  List.iter print_endline [ saw#report; lathe#report; mill#report; inspection#report; shipped#report; scrapped#report ]
