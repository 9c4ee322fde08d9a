// A stable merge sort over runs. Up to 64 elements it makes the comparisons that V8 makes, in the same order, so a
// comparator that logs, or one that is inconsistent, gives what it gives in Node.

function checkComparator(compare) {
  if (compare !== undefined && typeof compare !== "function") {
    throw new TypeError(`The comparison function must be either a function or undefined: ${show(compare)}`);
  }
}

function compareAsStrings(a, b) {
  a = `${a}`;
  b = `${b}`;
  return a < b ? -1 : a > b ? 1 : 0;
}

// Finds the run that starts at `low`, reversing it if it descends, and gives its end.
function takeRun(list, low, high, compare) {
  if (low + 1 >= high) return high;
  const descending = +compare(list[low + 1], list[low]) < 0;
  let end = low + 2;
  while (end < high && +compare(list[end], list[end - 1]) < 0 === descending) end++;
  for (let i = low, k = end - 1; descending && i < k; i++, k--) {
    const value = list[i];
    list[i] = list[k];
    list[k] = value;
  }
  return end;
}

function sortRange(list, spare, low, high, compare) {
  if (high - low < 64) {
    for (let next = takeRun(list, low, high, compare); next < high; next++) {
      const value = list[next];
      let left = low;
      for (let right = next; left < right; ) {
        const middle = (left + right) >>> 1;
        if (+compare(value, list[middle]) < 0) right = middle;
        else left = middle + 1;
      }
      denseRotate(list, left, next);
    }
    return;
  }
  const middle = (low + high) >>> 1;
  sortRange(list, spare, low, middle, compare);
  sortRange(list, spare, middle, high, compare);
  if (!(+compare(list[middle], list[middle - 1]) < 0)) return;
  for (let i = low; i < middle; i++) spare[i] = list[i];
  for (let left = low, right = middle, to = low; left < middle; to++) {
    list[to] = right < high && +compare(list[right], spare[left]) < 0 ? list[right++] : spare[left++];
  }
}

// The elements in order, with those that are undefined last.
function sortedElements(object, length, compare, skipsHoles) {
  const list = [];
  let undefinedCount = 0;
  for (let i = 0; i < length; i++) {
    if (skipsHoles && !(i in object)) continue;
    const value = object[i];
    if (value === undefined) undefinedCount++;
    else append(list, value);
  }
  if (compare !== undefined || !denseSortAsStrings(list)) {
    sortRange(list, copyList(list), 0, list.length, compare ?? compareAsStrings);
  }
  while (undefinedCount-- > 0) append(list, undefined);
  return list;
}

builtin("Array.prototype", {
  sort(compare) {
    checkComparator(compare);
    const object = arrayThis(this, "sort");
    const length = lengthOf(object);
    const sorted = sortedElements(object, length, compare, true);
    for (let i = 0; i < sorted.length; i++) object[i] = sorted[i];
    for (let i = sorted.length; i < length; i++) delete object[i];
    return object;
  },

  toSorted(compare) {
    checkComparator(compare);
    const object = arrayThis(this, "toSorted");
    const length = lengthOf(object);
    if (length > 4294967295) throw new RangeError("Invalid array length");
    return sortedElements(object, length, compare, false);
  },
});
