const value = await new Promise((resolve) => setTimeout(resolve, 1, "awaited"));
for await (const n of [1, Promise.resolve(2)]) console.log(value, n);
console.log(this);
