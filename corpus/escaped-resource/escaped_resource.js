// A guard closes its resource when collected. Keep the resource and drop the guard.
const closer = new FinalizationRegistry((resource) => { resource.open = false; });

class Guard {
  resource = { open: true };
  constructor() {
    closer.register(this, this.resource);
  }
}

const leak = () => new Guard().resource;
const resource = leak();
gc();
setTimeout(() => {
  console.log("still open:", resource.open);
  console.log("answer:", resource.open ? "no, it keeps its guard alive" : "yes, and is closed while in use");
}, 50);
