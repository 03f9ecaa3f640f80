// Small fictional policies for the page's tests.

export function parkingPolicy(fee: string): string {
  return `# Parking Policy

Owner: Facilities Manager

## Permits

Employees apply for a parking permit at the front desk. A parking permit costs ${fee} a month. Permits must be shown in the windscreen.

## Bicycles

Bicycles go in the shed behind the loading bay. The shed is locked overnight. Helmets may be left in the lockers.

## Visitors

Visitors use the marked bays beside the entrance. Their host signs them in at reception.
`;
}

export const LIBRARY_HTML = `<h1>Library Policy</h1><h2>Opening hours</h2>
<p>The staff library is on the second floor. It is open on every working day, and closed on public holidays.</p>
<h2 style="break-before: page">Borrowing</h2>
<p>Bring your staff card to the desk. Employees may borrow up to 7 books at a time. Reference works stay in the room.</p>`;
