// Read a static property through a subclass, then write it.
class Vehicle {
  static count = 10;
}
class Bike extends Vehicle {}

const readShared = Bike.count === Vehicle.count;
Bike.count += 1;
const writeShared = Bike.count === Vehicle.count;
console.log(`Vehicle: ${Vehicle.count}, Bike: ${Bike.count}`);
console.log("answer:", writeShared ? "yes" : readShared ? "until the subclass assigns it" : "no");
