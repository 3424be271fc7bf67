// For an address that leads nowhere.

export const Missing = ({ what, place }: { what: string; place: string }) => (
  <div class="column">
    <p class="card">
      There is no such {what} in this browser. <a href={`#${place}`}>See those that there are.</a>
    </p>
  </div>
);
