//! Rosters, as people and course sites save them.

use itertools::Itertools;

use crate::course::roster;

fn roster(text: &str) -> Result<String, String> {
    Ok(roster::read("r", text)?.students.iter().join(" / "))
}

#[test]
fn rosters_are_read_as_they_are_saved() {
    for (text, students) in [
        ("Ada\r\n\r\nLovelace, A.\r\n", "Ada / Lovelace, A."),
        ("Bo Ek,Teacher\nJo Ek,Student\nLi Wu,Student", "Jo Ek / Li Wu"),
        ("Autumn term\nName\nCher\nJo Ek\nLi Wu", "Cher / Jo Ek / Li Wu"),
        ("Name,Surname,Role\nAl,Wu,Teacher\nJo,Ek,Student", "Jo Ek"),
        ("| Name | ID |\n|---|---|\n| Jo Ek | 7 |", "Jo Ek (7)"),
        ("Jan van Ek\nJo Ek\nLi Wu", "Jan van Ek / Jo Ek / Li Wu"),
        ("\u{feff}sep=;\nVorname;Nachname;Note\nZoë;Müller;1,3", "Zoë Müller"),
        (
            "Class 7, autumn\nLast Name\tFirst Name\tUsername\nO'Neil\tBo\tbo1\n\t\t\n",
            "Bo O'Neil (bo1)",
        ),
        ("OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#007,Ek,Jo,#", "Jo Ek (007)"),
        ("name, id\n\"Li, Wu\", 12\nname, id\n,13", "Li, Wu (12) / 13"),
        (
            "Student,ID,SIS User ID,Quiz 1 (44)\n,,,Manual Posting\n    Points Possible,,,10\n\
             \"Ek, Jo\",5,s77,9\n\"Student, Test\",6,,",
            "Ek, Jo (s77)",
        ),
    ] {
        assert_eq!(roster(text).as_deref(), Ok(students));
    }
    for (text, refusal) in [
        ("name,id\n", "no students"),
        (
            "Heaps, week three\nJo Ek\nLi Wu",
            "r:1: `Heaps, week three` could be a title or a student",
        ),
        ("Jo Ek, Li Wu, Al Ng", "one name a line"),
        ("Name\nJo Ek\nGroup B\nLi Wu", "r:3: `Group B` may be no student's name"),
        ("CS 201\nJo Ek\nLi Wu", "could be a title"),
        ("Class List\nJo Ek", "could be a title"),
        ("Discrete Maths\n\nJo Ek\nLi Wu", "could be a title"),
        ("name,id\nA,1\n\"B,2\nC,3", "r:3: a name runs over"),
        ("name,id\nEk, Jo,5", "r:2: this row has more"),
        ("name,mark\n,7", "r:2: this row has no name"),
        (&"x\n".repeat(1001), "r:1001: "),
    ] {
        assert!(
            roster(text).is_err_and(|error| error.contains(refusal)),
            "{text}: {:?}",
            roster(text)
        );
    }
}

#[test]
fn the_rows_that_a_site_adds_are_no_students() {
    for (text, students) in [
        (
            "Student,ID,HW\n,,Manual Posting (scores hidden from instructors)\nPoints Possible,,9\nAl,4,1",
            "Al (4)",
        ),
        (
            "Last Name,First Name,Email Address,Quiz\n,,Points,9\nMean,Al,a@x,1\n,Class average,,1",
            "Al Mean (a@x)",
        ),
        ("Last Name,First Name,Username\nB,Al,al\nT_PreviewUser,U,t_previewuser", "Al B (al)"),
        ("Name,ID,Quiz\nMean,4,1\nOverall average,,1\nTotal,,1", "Mean (4)"),
        ("Prénom,Nom de famille,Numéro d’identification\nAl,B,4", "Al B (4)"),
        ("Vorname;Nachname;ID-Nummer;E-Mail-Adresse\nAl;B;4;a@x", "Al B (4)"),
    ] {
        assert_eq!(roster(text).as_deref(), Ok(students));
    }
}
